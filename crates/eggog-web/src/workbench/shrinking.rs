//! The search for spare steps.

use eggog_session::workbench::{Saving, Shrinking};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::App;
use crate::refusal::{Result, Worded};
use crate::view::Span;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ShrinkingView {
    is_working: bool,
    offer: Option<SavingView>,
    accepted: Vec<SavingView>,
    notes: Vec<String>,
}

#[derive(Serialize, Tsify)]
struct SavingView {
    reason: String,
    saved: usize,
    price: Option<String>,
    /// Its first step, and where that stands in the text. They are true only of the offer.
    step: Option<usize>,
    span: Option<Span>,
}

impl ShrinkingView {
    pub fn of(search: &Shrinking, app: &App) -> Self {
        let saving = |saving: &Saving| SavingView {
            reason: saving.reason.get(app.language).to_owned(),
            saved: saving.saved + saving.spared,
            price: (saving.price.as_ref()).map(|it| it.get(app.language).to_owned()),
            step: saving.steps.first().copied(),
            span: saving.steps.first().and_then(|&step| app.span_of(step)),
        };
        let notes = search.notes().into_iter();
        Self {
            is_working: search.is_working(),
            offer: search.offer().map(saving),
            accepted: search.accepted().iter().map(saving).collect(),
            notes: notes
                .map(|note| note.get(app.language).to_owned())
                .collect(),
        }
    }
}

#[wasm_bindgen]
impl App {
    /// Begins the search.
    pub fn shrink(&mut self, keep_setup: bool) -> Result<()> {
        (self.workbench.shrink(self.desk.session(), keep_setup)).worded(self.language)
    }

    /// Accepts the offered saving.
    #[wasm_bindgen(js_name = acceptSaving)]
    pub fn accept_saving(&mut self) -> Result<()> {
        (self.workbench.accept_saving(&mut self.desk, self.language)).worded(self.language)
    }

    /// Passes over it.
    #[wasm_bindgen(js_name = leaveSaving)]
    pub fn leave_saving(&mut self) {
        self.workbench.leave_saving();
    }

    /// Ends the search.
    #[wasm_bindgen(js_name = stopShrinking)]
    pub fn stop_shrinking(&mut self) {
        self.workbench.stop_shrinking();
    }
}
