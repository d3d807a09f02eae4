//! Certificates of misère quotients, true and altered.

use serde_json::{Value, json};

use super::*;

const WHOLE: &str = include_str!("version-4/quotient.json");
const PARTIAL: &str = include_str!("version-4/partial-quotient.json");

fn altered(certificate: &str, pointer: &str, change: impl Fn(&Value) -> Value) -> String {
    let mut certificate: Value = serde_json::from_str(certificate).unwrap();
    let place = certificate.pointer_mut(pointer).unwrap();
    *place = change(place);
    certificate.to_string()
}

#[test]
fn stored_quotients_verify() {
    assert!(is_valid(WHOLE) && is_valid(PARTIAL));
}

#[test]
fn a_false_claim_about_a_quotient_is_invalid() {
    let rule = serde_json::from_str::<Value>(WHOLE).unwrap()["game"]["rule"].as_str().unwrap().to_string();
    for (certificate, pointer, value) in [
        (WHOLE, "/claim/order", json!(21)),
        (WHOLE, "/claim/losing", json!(4)),
        (WHOLE, "/claim/covers/periodic", json!({"preperiod": 4, "period": 6})),
        (WHOLE, "/claim/covers/periodic", json!({"preperiod": 10, "period": 0})),
        (WHOLE, "/claim/covers/periodic", json!({"preperiod": u64::MAX, "period": 11})),
        (WHOLE, "/claim/covers", json!({"to_heap": 10})),
        (WHOLE, "/game/rule", json!(rule.replace("twist misere", ""))),
        (WHOLE, "/game/rule", json!(format!("{rule}twist veto"))),
        (WHOLE, "/game/rule", json!(format!("{rule}twist largest"))),
        (WHOLE, "/game/rule", json!(format!("{rule}move n -= 5 if n > 10 ** 17"))),
        (WHOLE, "/game/rule", json!(format!("{rule}move n -= 5 if n == 5000"))),
        (WHOLE, "/game/rule", json!(format!("{rule}move n += 1 if n == 0"))),
        (WHOLE, "/game/rule", json!(format!("{rule}lose if n == 5000"))),
        (WHOLE, "/evidence/quotient/monoid/generators", json!([[]])),
        (WHOLE, "/evidence/quotient/monoid/generators", json!([])),
        (PARTIAL, "/claim/covers", json!({"periodic": {"preperiod": 9, "period": 4}})),
    ] {
        let verification =
            nimlab::verify(&altered(certificate, pointer, |_| value.clone()), &Budget::default());
        assert!(verification.as_ref().is_ok_and(|own| !own.valid), "{pointer} = {value}: {verification:?}");
    }
}

/// A quotient is unique, and so is the numbering of its elements, so any change makes the evidence false.
#[test]
fn no_number_of_a_quotient_can_be_changed() {
    let evidence = &serde_json::from_str::<Value>(WHOLE).unwrap()["evidence"]["quotient"];
    let rows = 0..evidence["monoid"]["generators"].as_array().unwrap().len();
    for list in rows
        .map(|row| format!("/monoid/generators/{row}"))
        .chain(["/monoid/losing".into(), "/elements".into()])
    {
        for index in 0..evidence.pointer(&list).unwrap().as_array().unwrap().len() {
            let pointer = format!("/evidence/quotient{list}/{index}");
            let changed =
                altered(WHOLE, &pointer, |number| json!((number.as_u64().unwrap() + 1 + index as u64) % 21));
            assert!(!is_valid(&changed), "{pointer}");
        }
    }
}

/// The monoid of all heaps is right for the first few too, but it is not their quotient.
#[test]
fn a_monoid_that_is_right_but_too_large_is_no_quotient() {
    let shortened = altered(WHOLE, "/evidence/quotient/elements", |all| json!(all.as_array().unwrap()[..6]));
    let verification =
        nimlab::verify(&altered(&shortened, "/claim/covers", |_| json!({"to_heap": 5})), &Budget::default());
    assert!(verification.unwrap().fault.unwrap().contains("more elements than the heaps can tell apart"));
}
