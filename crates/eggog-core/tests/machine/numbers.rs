//! Numbers as text and as values.

use eggog_core::{Number, Register};

use crate::number;

#[test]
fn numbers_read_as_people_write_them() {
    for (text, raw) in [
        ("0", "0:00000000:000"),
        ("-0,0", "0:00000000:000"),
        (".5", "0:50000000:999"),
        ("−1,5E-3", "9:15000000:997"),
        ("1000000000", "0:10000000:009"),
        ("0.000012345678", "0:12345678:995"),
        ("9.9999999e+99", "0:99999999:099"),
        ("0:e5000000:002", "0:E5000000:002"),
    ] {
        assert_eq!(number(text).to_string(), raw);
    }
}

#[test]
fn what_does_not_fit_is_refused_and_never_rounded() {
    for (text, cause) in [
        ("123456789", "eight significant digits"),
        ("1e100", "exponent"),
        ("1e99999999999", "exponent"),
        ("", "a number"),
        ("1.2.3", "a number"),
        ("e5", "a number"),
        ("0:1234567:000", "a number"),
    ] {
        assert!(
            text.parse::<Number>()
                .unwrap_err()
                .to_string()
                .contains(cause),
            "{text}"
        );
    }
}

#[test]
fn the_readable_form_hides_nothing() {
    for (raw, text) in [
        ("0:12000000:002", "120"),
        ("9:15000000:998", "-0.015"),
        ("0:15000000:010", "1.5e10"),
        ("0:00000012:007", "00000012"),
        ("9:00000000:000", "-0"),
        ("0:10000000:198", "1e198"),
        ("3:10000000:000", "3:10000000:000"),
    ] {
        assert_eq!(number(raw).readable().to_string(), text);
    }
}

#[test]
fn whole_values_are_read_from_pointers_too() {
    let values = ["0:00000012:007", "-300", "0.5", "0:A0000000:000", "1e50"]
        .map(|text| number(text).to_integer());
    assert_eq!(values, [Some(12), Some(-300), None, None, None]);
}

#[test]
fn a_whole_number_is_the_same_however_it_is_made() {
    for value in -120..=120 {
        let typed = number(&value.to_string());
        assert_eq!(Number::from_integer(value), Some(typed));
        assert_eq!(typed.to_integer(), Some(value.into()));
        assert_eq!(number(&format!("{value}.5")).to_integer(), None);
    }
}

#[test]
fn registers_are_named_in_either_alphabet() {
    assert_eq!(
        ["д", "D", "F", "10"].map(|name| name.parse().ok()),
        [Register::new(13), Register::new(13), None, None]
    );
}
