//! The twin: games as plain trees, which are never simplified. It shares no code with the crate.

use std::collections::HashMap;

/// Left's options and Right's, as places in [`Trees`].
type Options = [Vec<usize>; 2];

#[derive(Default)]
pub struct Trees {
    pub games: Vec<Options>,
    won: HashMap<(Vec<usize>, usize), bool>,
}

impl Trees {
    pub fn game(&mut self, options: Options) -> usize {
        self.games.iter().position(|game| *game == options).unwrap_or_else(|| {
            self.games.push(options);
            self.games.len() - 1
        })
    }

    pub fn negative(&mut self, game: usize) -> usize {
        let [left, right] = self.games[game].clone();
        let options =
            [right, left].map(|list| list.into_iter().map(|option| self.negative(option)).collect());
        self.game(options)
    }

    /// Whether the mover wins the sum, by trying every move.
    pub fn wins(&mut self, sum: &[usize], mover: usize) -> bool {
        let mut key = (sum.to_vec(), mover);
        key.0.sort_unstable();
        if let Some(&wins) = self.won.get(&key) {
            return wins;
        }
        let wins = (0..sum.len()).any(|place| {
            let after = |option| [&sum[..place], &[option], &sum[place + 1..]].concat();
            self.games[sum[place]][mover]
                .clone()
                .into_iter()
                .any(|option| !self.wins(&after(option), 1 - mover))
        });
        self.won.insert(key, wins);
        wins
    }

    pub fn is_at_least(&mut self, first: usize, second: usize) -> bool {
        let negative = self.negative(second);
        !self.wins(&[first, negative], 1)
    }

    pub fn are_equal(&mut self, first: usize, second: usize) -> bool {
        self.is_at_least(first, second) && self.is_at_least(second, first)
    }

    /// True if no option is dominated or reversible, here or further down.
    pub fn is_canonical(&mut self, game: usize) -> bool {
        (0..2).all(|side| {
            let is_as_good = |trees: &mut Self, first, second| match side {
                0 => trees.is_at_least(first, second),
                _ => trees.is_at_least(second, first),
            };
            let options = self.games[game][side].clone();
            options.iter().enumerate().all(|(place, &option)| {
                let replies = self.games[option][1 - side].clone();
                options.iter().enumerate().all(|(at, &other)| at == place || !is_as_good(self, other, option))
                    && replies.into_iter().all(|reply| !is_as_good(self, game, reply))
                    && self.is_canonical(option)
            })
        })
    }

    fn number(&mut self, numerator: i64, denominator: i64) -> usize {
        let options = match (numerator, denominator) {
            (0, _) => Options::default(),
            (_, 2..) if numerator % 2 == 0 => return self.number(numerator / 2, denominator / 2),
            (1.., 1) => [vec![self.number(numerator - 1, 1)], vec![]],
            (_, 1) => [vec![], vec![self.number(numerator + 1, 1)]],
            _ => [-1, 1].map(|step| vec![self.number(numerator + step, denominator)]),
        };
        self.game(options)
    }

    /// A number, ups and a nimber, by the canonical forms that the textbooks give.
    fn plain(&mut self, number: usize, ups: i64, nimber: i64) -> usize {
        let mut options = match (ups.abs(), nimber) {
            (0, 0) => return number,
            (0, _) => [(); 2].map(|()| (0..nimber).map(|less| self.plain(number, 0, less)).collect()),
            (1, 1) => [vec![number, self.plain(number, 0, 1)], vec![number]],
            _ => [vec![number], vec![self.plain(number, ups - ups.signum(), nimber ^ 1)]],
        };
        options.rotate_left(usize::from(ups < 0));
        self.game(options)
    }

    /// Reads the notation.
    pub fn read(&mut self, text: &str) -> usize {
        let mut depth = 0;
        let outside = |sign: char| {
            depth += i32::from(sign == '{') - i32::from(sign == '}');
            if depth == 0 { sign } else { ' ' }
        };
        let outside: String = text.chars().map(outside).collect();
        let bars = outside.split(|sign| sign != '|').max().unwrap();
        if let Some(at) = outside.find(bars).filter(|_| !bars.is_empty()) {
            let options = [0..at, at + bars.len()..text.len()].map(|side| {
                let mut start = side.start;
                let items =
                    outside[side.clone()].split(|sign| sign == ',' && !outside[side.clone()].contains('|'));
                let mut read = |length| {
                    start += length + 1;
                    self.read(&text[start - length - 1..start - 1])
                };
                items.map(|item| read(item.len())).collect()
            });
            return self.game(options);
        }
        if text.starts_with('{') { self.read(&text[1..text.len() - 1]) } else { self.read_name(text) }
    }

    fn read_name(&mut self, name: &str) -> usize {
        if let Some(size) = name.strip_prefix("+-") {
            return self.read(&format!("{size}|-{size}"));
        }
        if let Some((head, tail)) = name.split_once('.') {
            let size = head.trim_matches(['(', ')']);
            let powers = || 1..tail[6..tail.len() - 1].parse().unwrap();
            return self.read(&match (head, tail) {
                (_, "Tiny") => format!("0||0|-{size}"),
                (_, "Miny") => format!("{size}|0||0"),
                ("^", _) => powers().fold(head.into(), |less: String, _: u32| format!("{{{less}|*}}")),
                _ => powers().fold(head.into(), |less: String, _: u32| format!("{{*|{less}}}")),
            });
        }
        let (rest, nimber) =
            name.split_once('*').map_or((name, 0), |(rest, n)| (rest, n.parse().unwrap_or(1)));
        let (number, arrows) = rest.split_at(rest.find(['^', 'v']).unwrap_or(rest.len()));
        let ups = arrows.trim_start_matches(['^', 'v']).parse().unwrap_or(arrows.len() as i64);
        let (numerator, denominator) = number.split_once('/').unwrap_or((number, "1"));
        let number = self.number(numerator.parse().unwrap_or(0), denominator.parse().unwrap());
        self.plain(number, if arrows.starts_with('v') { -ups } else { ups }, nimber)
    }
}
