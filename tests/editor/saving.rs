//! Saving and leaving, and the questions on the way.

use typein_editor::Request;
use typein_machine::{Button, Event};

use crate::hands::Hands;

#[test]
fn leaving_asks_about_unsaved_work() {
    let mut hands = Hands::on("");
    assert_eq!(hands.keys("escape escape").requests, []);
    assert_eq!(
        hands.types("x").keys("ctrl+w enter").requests,
        [Request::Save]
    );
    hands.editor.save_failed("the disk is full");
    assert_eq!(
        hands.keys("escape ctrl+s").requests,
        [Request::Save, Request::Save]
    );
    hands.editor.saved("test.cart");
    assert_eq!(
        hands.wait(1).requests.len(),
        2,
        "a plain save does not leave"
    );
    hands
        .types("y")
        .keys("ctrl+w enter")
        .editor
        .saved("test.cart");
    assert_eq!(hands.wait(1).requests.last(), Some(&Request::Leave));
}

/// "Save and leave" was chosen, and the save has failed.
fn failed_on_the_way_out() -> Hands {
    let mut hands = Hands::on("");
    hands.types("x").keys("ctrl+w enter");
    assert_eq!(std::mem::take(&mut hands.requests), [Request::Save]);
    hands.editor.save_failed("the disk is full");
    hands
}

#[test]
fn each_way_to_save_after_a_failure_still_leaves() {
    for (keys, request) in [
        ("enter", Request::SaveCopy),
        ("down enter", Request::SaveElsewhere),
        ("down down enter", Request::Save),
    ] {
        let mut hands = failed_on_the_way_out();
        // The host may take a while, as it does to ask for a place.
        hands.keys(keys).send(Event::FocusLost).wait(100);
        hands.editor.saved("other.cart");
        assert_eq!(hands.wait(1).requests, [request, Request::Leave]);
    }
}

#[test]
fn a_plain_save_does_not_leave_after_saving_elsewhere_was_cancelled() {
    for typed in ["", "y"] {
        let mut hands = failed_on_the_way_out();
        hands.keys("down enter").types(typed).keys("ctrl+s");
        hands.editor.saved("test.cart");
        assert_eq!(
            hands.wait(1).requests,
            [Request::SaveElsewhere, Request::Save]
        );
    }
}

#[test]
fn saving_elsewhere_stays_unless_the_user_was_leaving() {
    let mut hands = Hands::on("");
    hands.types("x").keys("ctrl+s");
    hands.editor.save_failed("the disk is full");
    hands.keys("down enter").editor.saved("other.cart");
    assert_eq!(
        hands.wait(1).requests,
        [Request::Save, Request::SaveElsewhere]
    );
    assert!(!hands.editor.is_modified());
}

#[test]
fn a_pad_answers_a_question() {
    use Button::{A, B, Down, Left, Right, Up};
    for (buttons, requests) in [
        (&[Down, A][..], &[Request::SaveElsewhere][..]),
        (&[Right, Right, Left, Up, A], &[Request::SaveCopy]),
        (&[B, A], &[]),
    ] {
        let mut hands = failed_on_the_way_out();
        for &button in buttons {
            hands.send(Event::Pad {
                player: 0,
                button,
                down: true,
            });
        }
        assert_eq!(hands.requests, requests);
    }
}
