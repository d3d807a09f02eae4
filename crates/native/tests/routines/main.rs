//! Machine code against a plain interpreter. `NIMLAB_SEEDS` multiplies the seeds, and may be a fraction.

#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]

mod random;
mod twin;

use fastrand::Rng;

use self::random::{OPERATIONS, RELATIONS, number};
use nimlab_native::Computation::{Binary, Copy};
use nimlab_native::Directive::{self, *};
use nimlab_native::Operand::{self, Const};
use nimlab_native::{
    Array, Buffer, Condition, Executable, Item, Label, Operation, Relation, Routine, Trapping, Var,
};

fn var(index: u32) -> Operand {
    Operand::Var(Var(index))
}

fn seeds(count: u64) -> std::ops::Range<u64> {
    let factor = std::env::var("NIMLAB_SEEDS").map_or(1.0, |factor| factor.parse().unwrap());
    0..(count as f64 * factor) as u64
}

fn plain(code: &[Directive], arrays: &[(Item, usize)]) -> Routine {
    Routine { code: code.to_vec(), arrays: arrays.to_vec(), helpers: Vec::new() }
}

/// Each array is longer than it is declared to be, so that a missed check shows.
#[derive(Clone, Debug, PartialEq)]
struct Memory(Vec<u8>, Vec<u16>, Vec<u32>, Vec<i64>, Vec<i64>);

impl Memory {
    fn new(routine: &Routine, rng: &mut Rng) -> Self {
        let numbers = Vec::from_iter((0..251).map(|_| number(rng)));
        let items =
            |array: usize| numbers.iter().copied().cycle().skip(array).take(routine.arrays[array].1 + 8);
        Self(
            items(0).map(|item| item as u8).collect(),
            items(1).map(|item| item as u16).collect(),
            items(2).map(|item| item as u32).collect(),
            items(3).collect(),
            items(4).collect(),
        )
    }

    fn buffers(&mut self) -> [Buffer<'_>; 5] {
        let Self(bytes, shorts, words, longs, state) = self;
        [Buffer::new(bytes), Buffer::new(shorts), Buffer::new(words), Buffer::new(longs), Buffer::new(state)]
    }
}

/// Says whether the routine ends, so that it could be compared.
fn agrees(seed: u64, vars: u32, statements: usize) -> bool {
    let mut rng = Rng::with_seed(seed);
    let routine = random::routine(&mut rng, vars, statements);
    let executable = Executable::new(&routine).unwrap();
    let mut expected = Memory::new(&routine, &mut rng);
    let mut found = expected.clone();
    let Some(result) = twin::interpret(&routine, &expected.buffers(), 20 * routine.code.len()) else {
        return false;
    };
    assert!(
        executable.run(&found.buffers()) == result && found == expected,
        "seed {seed}: {:?}",
        routine.code
    );
    true
}

#[test]
fn random_routines_agree_with_the_interpreter() {
    let shapes = [(1, 6), (2, 12), (4, 30), (10, 60), (20, 60), (40, 100), (100, 100)];
    let ended =
        seeds(1400).zip(shapes.iter().cycle()).filter(|&(seed, shape)| agrees(seed, shape.0, shape.1));
    assert!(ended.count() as u64 > seeds(1100).end);
}

#[test]
fn a_frame_may_have_many_pages() {
    assert!((0..3).any(|seed| agrees(seed, 2500, 300)));
}

#[test]
fn branches_reach_across_megabytes() {
    let (far, back) = (Label(0), Label(1));
    let mut code = vec![
        Load(Var(0), (Array(0), Const(0)), far),
        Branch(Condition(var(0), Relation::Equal, Const(0)), far),
        Mark(back),
        Try(Var(0), (var(0), Trapping::Add, Const(1)), far),
    ];
    code.extend(
        (0..54_000)
            .map(|step| Set(Var(0), Binary(var(0), Operation::Xor, Const(0x1234_5678_9ABC_DEF1 + step)))),
    );
    code.extend([
        Return(var(0)),
        Mark(far),
        Set(Var(0), Binary(var(0), Operation::AddScaled(1), Const(-9))),
        Jump(back),
    ]);
    let routine = plain(&code, &[(Item::Long, 1)]);
    let executable = Executable::new(&routine).unwrap();
    for mut input in [[0], [1], [i64::MAX]] {
        let buffers = [Buffer::new(&mut input)];
        assert_eq!(Some(executable.run(&buffers)), twin::interpret(&routine, &buffers, usize::MAX));
    }
}

/// Bounds two inputs, combines them, and tests the result against limits beside its true value.
#[test]
fn no_check_is_dropped_that_can_fail() {
    let out = Label(0);
    for seed in seeds(3000) {
        let rng = &mut Rng::with_seed(seed);
        let limits = [number(rng), number(rng)];
        let mut inputs =
            limits.map(|limit| if rng.u8(..4) > 0 { limit.wrapping_sub(rng.i64(0..2)) } else { number(rng) });
        let mut code = Vec::new();
        for (index, limit) in (0..).zip(limits) {
            code.push(Load(Var(index), (Array(0), Const(index.into())), out));
            let limit = if rng.u8(..4) > 0 { Const(limit) } else { var(0) };
            for _ in 0..rng.u8(..3) {
                let condition = Condition(var(index), RELATIONS[rng.usize(2..6)], limit);
                code.push(match rng.u8(..4) {
                    0 => Set(Var(index), Binary(var(index), Operation::And, limit)),
                    1 => Branch(condition, out),
                    _ => Branch(condition.negated(), out),
                });
            }
        }
        let right = if rng.bool() { var(1) } else { Const(limits[1]) };
        code.push(match rng.u8(..6) {
            0 => Try(
                Var(2),
                (var(0), rng.choice([Trapping::Add, Trapping::Subtract, Trapping::Multiply]).unwrap(), right),
                out,
            ),
            1 => Set(Var(2), Binary(var(0), Operation::AddScaled(rng.i64(-1..9)), right)),
            _ => Set(Var(2), Binary(var(0), rng.choice(OPERATIONS).unwrap(), right)),
        });
        let ending = |tail: &[Directive]| {
            plain(
                &[&code, tail, &[Return(var(2)), Mark(out), Return(Const(-77))]].concat(),
                &[(Item::Long, 2)],
            )
        };
        let buffers = [Buffer::new(&mut inputs)];
        let value = twin::interpret(&ending(&[]), &buffers, 99).unwrap();
        let limit = Const(if rng.u8(..8) == 0 { 0 } else { value.wrapping_sub(rng.i64(0..2)) });
        let condition = Condition(var(2), RELATIONS[rng.usize(2..6)], limit);
        let routine = ending(&[Branch(if rng.u8(..4) == 0 { condition } else { condition.negated() }, out)]);
        let found = Executable::new(&routine).unwrap().run(&buffers);
        assert_eq!(Some(found), twin::interpret(&routine, &buffers, 99), "seed {seed}: {:?}", routine.code);
    }
}

#[test]
fn division_by_a_constant_is_exact_beside_every_multiple() {
    for seed in seeds(300) {
        let rng = &mut Rng::with_seed(seed);
        let (divisor, mask) = (number(rng), rng.choice([-1, i64::MAX]).unwrap());
        let code = [
            Load(Var(0), (Array(0), Const(0)), Label(0)),
            Set(Var(0), Binary(var(0), Operation::And, Const(mask))),
            Set(Var(0), Binary(var(0), Operation::Quotient, Const(divisor))),
            Mark(Label(0)),
            Return(var(0)),
        ];
        let executable = Executable::new(&plain(&code, &[(Item::Long, 1)])).unwrap();
        let (divisor, mask) = (divisor as u64, mask as u64);
        for near in [0, mask, rng.u64(..=mask)] {
            let multiple = near - near % divisor.max(1);
            for dividend in [near, multiple, multiple.wrapping_sub(1) & mask] {
                let found = executable.run(&[Buffer::new(&mut [dividend as i64])]);
                assert_eq!(
                    found as u64,
                    dividend.checked_div(divisor).unwrap_or(0),
                    "{dividend} / {divisor}"
                );
            }
        }
    }
}

#[test]
fn ill_formed_routines_are_refused() {
    let label = Label(0);
    let codes: [&[Directive]; 6] = [
        &[Jump(label)],
        &[Mark(label), Mark(label), Jump(label)],
        &[Load(Var(0), (Array(0), Const(0)), label), Mark(label)],
        &[Call(Var(0), 0, [Const(0); 2])],
        &[Set(Var(u32::MAX), Copy(Const(0)))],
        &[Jump(Label(u32::MAX)), Mark(Label(u32::MAX))],
    ];
    for code in codes {
        assert!(Executable::new(&plain(code, &[])).is_none(), "{code:?}");
    }
    assert_eq!(Executable::new(&plain(&[], &[])).unwrap().run(&[]), 0);
    assert!(Executable::new(&plain(&[Heat(255), Mark(label), Jump(label)], &[])).is_some());
}

#[test]
fn a_run_needs_buffers_that_cover_the_arrays() {
    let executable = Executable::new(&plain(&[], &[(Item::Short, 2)])).unwrap();
    let runs = |buffers: &[Buffer]| {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| executable.run(buffers))).is_ok()
    };
    assert!(runs(&[Buffer::new(&mut [0u16; 2])]));
    assert!(!runs(&[]) && !runs(&[Buffer::new(&mut [0u16; 1])]) && !runs(&[Buffer::new(&mut [0u8; 4])]));
}

#[test]
fn threads_share_code_and_buffers() {
    let (head, out) = (Label(0), Label(1));
    let code = [
        Load(Var(0), (Array(1), Const(0)), out),
        Mark(head),
        Store((Array(0), var(0)), var(0), out),
        Set(Var(0), Binary(var(0), Operation::AddScaled(1), Const(2))),
        Jump(head),
        Mark(out),
    ];
    let executable = &Executable::new(&plain(&code, &[(Item::Byte, 5000), (Item::Long, 1)])).unwrap();
    let mut bytes = [7u8; 5000];
    let shared = Buffer::new(&mut bytes);
    std::thread::scope(|scope| {
        for first in 0..2i64 {
            scope.spawn(move || executable.run(&[shared, Buffer::new(&mut [first])]));
        }
    });
    assert!(shared.get(5000).is_none() && !shared.set(5000, 0));
    assert!(bytes.iter().enumerate().all(|(index, &byte)| byte == index as u8));
}
