//! Runs two programs against each other.

use crate::cell::{Party, relay};
use crate::dialogue::Dialogue;
use crate::error::{Doing, Error};
use crate::program::Program;
use crate::run::{Request, Run, Start};

/// The jury's side of a dialogue.
#[derive(Clone, Copy)]
pub struct Interactor<'a> {
    pub program: &'a Program,
    pub request: Request<'a>,
    /// Whether a finished run of it accepts the solution.
    pub accepts: &'a dyn Fn(&Run) -> bool,
}

impl Program {
    /// Runs this program with its input and output joined to the interactor's. Neither request's `stdin` is used.
    pub fn converse(&self, request: &Request, interactor: Interactor) -> Result<Dialogue, Error> {
        let mut dialogue = match self.try_conversing(request, interactor) {
            Ok(Some(dialogue)) => dialogue,
            // A server was lost, or an idle cell was spoilt.
            _ => {
                let theirs = Request { start: Start::Fresh, ..interactor.request };
                let ours = Request { start: Start::Fresh, ..*request };
                let again =
                    self.try_conversing(&ours, Interactor { request: theirs, ..interactor });
                again.doing("run a dialogue")?.expect("only a server can be lost")
            }
        };
        self.build.review(&mut dialogue.solution, &request.limits)?;
        interactor.program.build.review(&mut dialogue.interactor, &interactor.request.limits)?;
        Ok(dialogue)
    }

    fn try_conversing(
        &self,
        request: &Request,
        Interactor { program: other, request: theirs, accepts }: Interactor,
    ) -> std::io::Result<Option<Dialogue>> {
        let files = [self.files_for(request), other.files_for(&theirs)];
        let requests =
            [self.with_allowance(request, &files[0]), other.with_allowance(&theirs, &files[1])];
        let [mut first, mut second] =
            [self.lease_piped(&requests[0])?, other.lease_piped(&requests[1])?];
        let parties =
            [(&mut first, requests[0]), (&mut second, requests[1])].map(|(lease, request)| Party {
                cell: &mut lease.cell,
                command: &lease.command,
                request,
            });
        let ([solution, interactor], ending, transcript) = relay(parties, accepts)?;
        let runs = self.give_back(first, solution).zip(other.give_back(second, interactor));
        let transcript = String::from_utf8_lossy(&transcript).into_owned();
        Ok(runs.map(|(solution, interactor)| Dialogue { solution, interactor, ending, transcript }))
    }
}
