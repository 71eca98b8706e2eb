//! What has been saved, and what the user should know about it.

use eggog_analysis::wording::{list, ranges};
use eggog_core::{Instruction, Places, Register};
use eggog_program::{Ask, Language, Message, message};

use super::{Saving, Shrinker};
use crate::proof::{Doubt, fraction_bounds};
use crate::search::Version;
use crate::sketch::Survey;

impl Shrinker {
    /// What has been saved and how, and the [notes](Self::notes), as lines of text.
    pub fn report(&self, language: Language) -> Vec<String> {
        let (before, after) = (self.original.length(), self.length());
        let saved = before - after;
        let summary = match self.savings[..] {
            [] => message!(
                language,
                "No step to spare was found. Steps: {before}.",
                "Лишних шагов не найдено. Шагов: {before}."
            ),
            _ => message!(
                language,
                "Steps: {before} before, {after} now, {saved} saved. The addresses below are the original's.",
                "Шагов было {before}, стало {after}, сэкономлено {saved}. Адреса ниже — по исходной программе."
            ),
        };
        let saving = |saving: &Saving| {
            let (steps, spared) = (self.ranges(&saving.original_steps), saving.spared);
            let spare = message!(
                language,
                " Steps freed between fixed addresses: {spared}.",
                " Освобождено шагов между закреплёнными адресами: {spared}."
            );
            let gain = if saving.saved > 0 {
                format!("−{}", saving.saved)
            } else {
                "0".into()
            };
            let colon = if steps.is_empty() { "" } else { ": " };
            format!(
                "{gain:>4}  {steps}{colon}{}{}",
                saving.reason.get(language),
                if spared > 0 { &spare } else { "" }
            )
        };
        let notes = self
            .notes()
            .into_iter()
            .map(|note| note.get(language).to_owned());
        [summary]
            .into_iter()
            .chain(self.savings.iter().map(saving))
            .chain(notes)
            .collect()
    }

    fn ranges(&self, steps: &[usize]) -> String {
        ranges(steps.iter().copied(), |step| self.original.name(step))
    }

    /// What has been assumed or left alone, what the set-up has gained, and whether a draft now fits.
    pub fn notes(&self) -> Vec<Message> {
        let result = (self.savings.last()).and_then(|_| self.survey(&self.current));
        let notes = [
            self.game.assumption(),
            self.asked_fractions(),
            self.last_stop(),
            self.obstacle(),
            self.open_pointers(),
            result.as_ref().and_then(|it| self.spare_steps(it)),
            self.fit(),
        ];
        let set_up = result.iter().flat_map(|it| self.set_up(it));
        notes.into_iter().flatten().chain(set_up).collect()
    }

    /// What a change would add to the set-up of a second game.
    pub(super) fn price(&self, changed: &Version) -> Option<Message> {
        let spent = |version| Some(self.spent(&self.survey(version)?));
        let more = names(spent(changed)? - spent(&self.current)?);
        (!more.is_empty()).then(|| {
            message!(
                "A second game will need {more} set up again.",
                "Для второй партии придётся заново подготовить {more}."
            )
        })
    }

    fn survey(&self, version: &Version) -> Option<Survey> {
        version.survey(&self.game, self.keeps_setup)
    }

    /// The places whose set-up a game needs and overwrites, unless the player fills them anyway.
    fn spent(&self, survey: &Survey) -> Places {
        let asks = self.game.rules.asks.iter();
        let asked: Places = asks.map(|ask| Places::from(ask.register)).collect();
        survey.written & (survey.live_at_start - asked)
    }

    /// `0.{1..9999999}` reads as any number below 1, but begins at 0.1.
    fn asked_fractions(&self) -> Option<Message> {
        let range = |ask: &Ask| {
            let [low, high] = fraction_bounds(ask.pattern.as_ref()?)?.map(|it| it.readable());
            Some(format!("{low} ≤ R{} ≤ {high}", ask.register))
        };
        let ranges = list(self.game.rules.asks.iter().filter_map(range));
        (!ranges.is_empty() && !self.savings.is_empty()).then(|| {
            message!(
                "This holds for the values that `.ask` allows: {ranges}.",
                "Это верно для значений, которые допускает `.ask`: {ranges}."
            )
        })
    }

    fn last_stop(&self) -> Option<Message> {
        let (image, facts) = (&self.current.image, self.current.facts.as_ref()?);
        (facts.empty_steps(image) > 0 && self.game.takes_any_number).then(|| {
            message!(
                "С/П can take it past its last step, and what happens there is kept too. If it is always started anew, say so: .move \"Go\" {{1..9}} В/О С/П",
                "С/П может увести её за последний шаг, и происходящее там тоже сохранено. Если её всегда запускают заново, опишите это: .move \"Ход\" {{1..9}} В/О С/П"
            )
        })
    }

    fn obstacle(&self) -> Option<Message> {
        Some(match self.doubt? {
            Doubt::Lost(step) => {
                let step = self.original.name(step);
                message!(
                    "Where the program goes from step {step} cannot be followed. It might be to any step, so all are left alone.",
                    "Не удаётся проследить, куда программа идёт с шага {step}. Это может быть любой шаг, поэтому все оставлены как есть."
                )
            }
            Doubt::Keys => message!(
                "The start keys or a move do more than compute and run the program, so it is left alone.",
                "Клавиши пуска или хода не только считают и запускают программу, поэтому она оставлена как есть."
            ),
            Doubt::TooManyPaths | Doubt::TooDeep | Doubt::Differs => message!(
                "The program has too many paths to follow them all, so it is left alone.",
                "В программе слишком много путей, чтобы пройти их все, поэтому она оставлена как есть."
            ),
        })
    }

    fn open_pointers(&self) -> Option<Message> {
        let (image, facts) = (&self.current.image, self.current.facts.as_ref()?);
        let open = facts
            .steps
            .iter()
            .filter(|(_, (_, reach))| reach.each().count() == image.model().registers());
        let stores = open.filter(|(at, _)| {
            matches!(
                image.instruction(image.step(**at)),
                Instruction::IndirectStore(_)
            )
        });
        let origins = stores.filter_map(|(&at, _)| self.current.origins[image.step(at)]);
        let steps = self.ranges(
            &origins
                .filter(|&origin| origin < self.original.cells.len())
                .collect::<Vec<_>>(),
        );
        (!steps.is_empty()).then(|| {
            message!(
                "The pointers at {steps} cannot be followed and may reach any register, so the registers are left alone.",
                "Указатели на {steps} проследить не удаётся, они могут вести в любой регистр, поэтому регистры оставлены как есть."
            )
        })
    }

    fn spare_steps(&self, survey: &Survey) -> Option<Message> {
        self.savings.iter().find(|saving| saving.spared > 0)?;
        let spare = self.length().saturating_sub(self.current.used);
        let name = |step| self.current.image.name(step);
        let pinned = ranges(survey.sketch.pinned_steps(), name);
        (spare > 0).then(|| {
            message!(
                "Steps left spare: {spare}. They cannot be closed up, since these addresses of the result must stay: {pinned}.",
                "Остались свободные шаги: {spare}. Сомкнуть их нельзя, так как в новой программе должны остаться на месте адреса {pinned}."
            )
        })
    }

    fn fit(&self) -> Option<Message> {
        let (model, length) = (self.original.model(), self.length());
        let (title, excess) = (model.title(), length.saturating_sub(model.steps()));
        self.original.is_draft.then(|| match excess {
            0 => message!(
                "The draft now fits the {title}.",
                "Теперь черновик помещается в {title}."
            ),
            _ => message!(
                "The draft does not fit the {title} yet. Steps too many: {excess}.",
                "Черновик пока не помещается в {title}. Лишних шагов: {excess}."
            ),
        })
    }

    fn set_up(&self, survey: &Survey) -> Vec<Message> {
        let (old, new) = (&self.original, &self.current.image);
        let is_changed = |register: &Register| {
            old.machine.register(*register) != new.machine.register(*register)
        };
        let changed: Vec<_> = Register::ALL.into_iter().filter(is_changed).collect();
        let value = |&register: &Register| {
            format!(
                "R{register} = {}",
                new.machine
                    .register(register)
                    .unwrap_or_default()
                    .readable()
            )
        };
        let values = list(changed.iter().map(value));
        let spent = names(self.spent(survey));
        let keys = new.start.text(Default::default());
        let notes = [
            Some(match values.is_empty() {
                true => message!("The set-up is as it was.", "Подготовка осталась прежней."),
                false => message!(
                    "The set-up now has {values}.",
                    "В подготовке теперь {values}."
                ),
            }),
            (new.start != old.start).then(|| {
                message!(
                    "The start keys are now {keys}.",
                    "Клавиши пуска теперь {keys}."
                )
            }),
            Some(match spent.is_empty() {
                true => message!(
                    "A second game does not need the set-up again.",
                    "Для второй партии подготовку повторять не нужно."
                ),
                false => message!(
                    "A second game needs {spent} set up again.",
                    "Для второй партии нужно заново подготовить {spent}."
                ),
            }),
        ];
        notes.into_iter().flatten().collect()
    }
}

fn names(places: Places) -> String {
    list(places.registers().map(|register| format!("R{register}")))
}
