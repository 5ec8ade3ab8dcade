// Right: adds up the columns' ups and nimbers.
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_whitespace();
    let cases: usize = words.next().unwrap().parse().unwrap();
    for _ in 0..cases {
        let n: usize = words.next().unwrap().parse().unwrap();
        let m: usize = words.next().unwrap().parse().unwrap();
        let rows: Vec<&[u8]> = words.by_ref().take(n).map(str::as_bytes).collect();
        let (mut ups, mut nim) = (0i32, 0i32);
        for c in 0..m {
            let find = |pawn| rows.iter().position(|row| row[c] == pawn).unwrap();
            let (black, white) = (find(b'B'), find(b'W'));
            let gap = (white - black - 1) as i32;
            let spare = (gap - 1).max(0);
            match (white == n - 1, black == 0) {
                (true, true) => nim ^= if gap <= 2 { gap } else { 0 },
                (false, false) => nim ^= gap % 2,
                (true, false) => (ups, nim) = (ups + spare, nim ^ (gap % 2)),
                (false, true) => (ups, nim) = (ups - spare, nim ^ (gap % 2)),
            }
        }
        let white_wins = ups > 0 || (ups == 0 && nim != 0) || (ups == -1 && nim == 1);
        println!("{} wins", if white_wins { "White" } else { "Black" });
    }
}
