//! What holds for any program, any digits and any keys.

use std::hash::{BuildHasher, RandomState};

use eggog_core::{AngleUnit, Key, Machine, Model, Number, Stack};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

pub fn any_number() -> impl Strategy<Value = Number> {
    let ordinary = (-99_999_999..=99_999_999_i64, -12..4)
        .prop_map(|(digits, power)| Number::from_decimal(digits, power));
    let whole = (-3..120).prop_map(Number::from_integer);
    let in_range = any::<u64>().prop_map(|bits| Number::from_bits(bits & 0x007F_FFFF_FFFF));
    prop_oneof![
        3 => ordinary.prop_map(Option::unwrap),
        3 => whole.prop_map(Option::unwrap),
        2 => in_range,
        1 => any::<u64>().prop_map(Number::from_bits),
        1 => any::<u64>().prop_map(|bits| Number::from_bits(bits & 0x0070_FFFF_FFFF | 0xF000_0000)),
    ]
}

prop_compose! {
    fn any_machine()(
        model in select(&Model::ALL[..]),
        angle in select(&AngleUnit::ALL[..]),
        code in prop::collection::vec(prop_oneof![any::<u8>(), 0..0x40_u8, 0..0x10_u8], 98),
        registers in prop::collection::vec(any_number(), 14),
    ) -> Machine {
        let mut machine = Machine::new(model);
        machine.set_angle(angle);
        machine.load(&code).unwrap();
        machine.registers_mut()[..14].copy_from_slice(&registers);
        machine
    }
}

prop_compose! {
    /// Mostly what games are made of, which has short cuts: small numbers, pointers and near jumps.
    fn usual_machine()(
        mut machine in any_machine(),
        code in prop::collection::vec(prop_oneof![
            0..0x15_u8,
            0x40..0x70_u8,
            0x70..0xF0_u8,
            select(&[0x0B, 0x0E, 0x21, 0x22, 0x31, 0x52, 0x97, 0xA4][..]),
        ], 105),
        numbers in prop::collection::vec(-2..20, 11),
    ) -> Machine {
        let steps = machine.model().steps();
        machine.load(&code[..steps]).unwrap();
        for (register, number) in machine.registers_mut().iter_mut().zip(numbers) {
            *register = Number::from_integer(number).unwrap();
        }
        machine
    }
}

fn any_keys() -> impl Strategy<Value = Vec<Key>> {
    prop::collection::vec(
        prop_oneof![5 => select(&Key::ALL[..]), 1 => Just(Key::Run)],
        0..60,
    )
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(61), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_keys_or_program_panic_and_a_copy_goes_on_as_the_original(mut machine in any_machine(), keys in any_keys()) {
        let hasher = RandomState::new();
        for key in keys {
            machine.press(key);
            let mut copy = machine;
            let steps = machine.run(50);
            // The copy goes a step at a time, so it never puts any work off.
            prop_assert_eq!((0..50).map_while(|_| copy.step()).count() as u64, steps);
            prop_assert_eq!(copy, machine);
            prop_assert_eq!(hasher.hash_one(copy), hasher.hash_one(machine));
            prop_assert_eq!(machine.display().to_string().replace('.', "").chars().count(), 12);
        }
    }

    #[test]
    fn the_short_cuts_of_a_run_change_nothing(mut machine in usual_machine(), slices in prop::collection::vec(1..30_u64, 20)) {
        for slice in slices {
            machine.resume();
            let mut copy = machine;
            prop_assert_eq!(machine.run(slice), copy.run_observed(slice, |_| {}));
            prop_assert_eq!(machine, copy);
        }
    }

    #[test]
    fn the_setters_rebuild_any_machine(mut machine in any_machine(), keys in any_keys()) {
        for key in keys {
            machine.press(key);
            machine.run(20);
        }
        let mut rebuilt = Machine::new(machine.model());
        rebuilt.set_angle(machine.angle());
        rebuilt.load(machine.code()).unwrap();
        rebuilt.registers_mut().copy_from_slice(machine.registers());
        rebuilt.set_stack(machine.stack());
        rebuilt.set_counter(machine.counter());
        rebuilt.set_returns(machine.returns());
        rebuilt.set_hidden(machine.hidden().to_string().parse().unwrap());
        prop_assert_eq!(rebuilt, machine);
    }

    #[test]
    fn every_operation_ends_on_any_operands_and_keeps_the_old_x(x in any_number(), y in any_number()) {
        for opcode in 0x10..0x40 {
            let mut machine = Machine::new(Model::Mk61);
            machine.load(&[opcode]).unwrap();
            machine.set_stack(Stack { x, y, ..Stack::default() });
            machine.resume();
            machine.step();
            prop_assert_eq!(machine.stack().x1, x);
        }
    }

    #[test]
    fn a_number_keeps_its_nibbles(bits in 0..1_u64 << 48, number in any_number()) {
        prop_assert_eq!(Number::from_bits(bits).to_bits(), bits);
        prop_assert_eq!(number.to_string().parse(), Ok(number));
        if number.is_ordinary() {
            prop_assert_eq!(number.readable().to_string().parse(), Ok(number));
        }
    }
}
