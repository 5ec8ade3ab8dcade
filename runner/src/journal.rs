//! A file of finished runs, so that a long job that was stopped goes on without repeating them.

use std::collections::{HashMap, VecDeque};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use gainsay_core::threads::lock;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::run::{End, Request, Run, Start};

/// It is read into memory whole. Later runs, and those that print more than a hundredth of this,
/// are simply made again.
const MAX_BYTES: u64 = 128 << 20;

#[derive(Serialize, Deserialize)]
struct Entry {
    key: String,
    end: End,
    stdout: String,
    stderr: String,
    collected: Vec<Option<String>>,
    times: [Duration; 2],
    peak_memory: u64,
    is_fresh: bool,
    thread_crash: Option<String>,
}

pub struct Journal {
    path: PathBuf,
    /// The earlier job's runs. Each is given back once, so a run that is repeated on purpose still is.
    earlier: Mutex<HashMap<String, VecDeque<Entry>>>,
    /// The file, and its length.
    file: Mutex<(File, u64)>,
}

impl Journal {
    /// Also says how many runs it holds. A line that was cut off is passed over.
    pub fn open(path: PathBuf) -> io::Result<(Journal, usize)> {
        let mut file = File::options().create(true).read(true).append(true).open(&path)?;
        let (mut earlier, mut count) = (HashMap::<_, VecDeque<_>>::new(), 0);
        let lines = BufReader::new(&file).split(b'\n').map_while(Result::ok);
        for entry in lines.filter_map(|line| serde_json::from_slice::<Entry>(&line).ok()) {
            earlier.entry(entry.key.clone()).or_default().push_back(entry);
            count += 1;
        }
        file.write_all(b"\n")?;
        let length = file.metadata()?.len();
        Ok((Journal { path, earlier: earlier.into(), file: (file, length).into() }, count))
    }

    pub fn discard(&self) {
        // One that stays is pruned with the cache.
        let _ = fs::remove_file(&self.path);
    }

    /// `program` describes all that the program is. A build's folder is named by its contents.
    pub fn recall_or<E>(
        &self,
        program: &str,
        request: &Request,
        run: impl FnOnce() -> Result<Run, E>,
    ) -> Result<Run, E> {
        let Request { stdin, args, files, collect, limits, start, clock_shift, .. } = *request;
        let sizes: Vec<_> = files.iter().map(|(name, bytes)| (name, bytes.len())).collect();
        let mut digest = Sha256::new_with_prefix(format!(
            "{:?}",
            (program, args, sizes, collect, limits, start, clock_shift)
        ));
        files.iter().map(|file| file.1).chain([stdin]).for_each(|bytes| digest.update(bytes));
        let key = format!("{:x}", digest.finalize())[..32].to_string();
        let known = lock(&self.earlier).get_mut(&key).and_then(VecDeque::pop_front);
        if let Some(entry) = known {
            return Ok(entry.into_run());
        }
        let run = run()?;
        if let Some(line) =
            Entry::of(key, &run).and_then(|entry| serde_json::to_string(&entry).ok())
        {
            let (file, length) = &mut *lock(&self.file);
            // A full disk costs only the chance to go on later.
            if *length < MAX_BYTES && file.write_all(format!("{line}\n").as_bytes()).is_ok() {
                *length += line.len() as u64;
            }
        }
        Ok(run)
    }
}

impl Entry {
    /// `None` for a run that says nothing, or more than an entry holds.
    fn of(key: String, run: &Run) -> Option<Entry> {
        let text = |bytes: &Vec<u8>| {
            (bytes.len() as u64 <= MAX_BYTES / 100)
                .then(|| String::from_utf8(bytes.clone()).ok())?
        };
        let collected = run
            .collected
            .iter()
            .map(|file| file.as_ref().map_or(Some(None), |bytes| text(bytes).map(Some)));
        (run.end != End::Cancelled && run.trace.is_none()).then_some(Entry {
            key,
            end: run.end,
            stdout: text(&run.stdout)?,
            stderr: text(&run.stderr)?,
            collected: collected.collect::<Option<_>>()?,
            times: [run.cpu, run.wall],
            peak_memory: run.peak_memory,
            is_fresh: run.start == Start::Fresh,
            thread_crash: run.thread_crash.clone(),
        })
    }

    fn into_run(self) -> Run {
        Run {
            end: self.end,
            stdout: self.stdout.into_bytes(),
            stderr: self.stderr.into_bytes(),
            collected: self
                .collected
                .into_iter()
                .map(|file| file.map(String::into_bytes))
                .collect(),
            written: Vec::new(),
            cpu: self.times[0],
            wall: self.times[1],
            peak_memory: self.peak_memory,
            start: if self.is_fresh { Start::Fresh } else { Start::Fast },
            thread_crash: self.thread_crash,
            trace: None,
            ignored_input: false,
        }
    }
}
