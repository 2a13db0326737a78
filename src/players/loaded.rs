//! A player's listing, loaded once for all its games.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::name::Setting;
use super::{Limits, PlayerError, parameters};
use crate::basic::Computer;
use crate::games::Game;
use crate::i18n::{Localize, Message};
use crate::listing;
use crate::machine::{Address, Cell, Machine, Program, Screen, Variables};

/// All that loading depends on. A worker is sent this, and loads it again.
#[derive(Serialize, Deserialize)]
pub(super) struct Recipe {
    pub text: Vec<u8>,
    pub settings: Vec<Setting>,
    pub game: Game,
    pub limits: Limits,
}

/// The memory that loading a listing left behind, which is how each game finds it.
pub(super) struct Loaded {
    recipe: Recipe,
    program: Program,
    variables: Variables,
    patterns: [u8; 256],
    screen: Screen,
    /// The bytes behind the program area that are not zero, as all of them are after a restart.
    high_bytes: Vec<(Address, u8)>,
}

impl Recipe {
    /// Also gives the warnings.
    pub fn load(self) -> Result<(Loaded, Vec<Message>), PlayerError> {
        let listing = listing::parse(&self.text).map_err(PlayerError::Listing)?;
        if let Some(declared) = listing.game().filter(|&declared| declared != self.game) {
            return Err(PlayerError::WrongGame { declared, game: self.game });
        }
        let mut computer = Computer::new(self.limits.memory);
        let more_warnings = listing.load_into(&mut computer).map_err(PlayerError::Listing)?;
        let mut machine = computer.machine;
        if machine.program.lines().next().is_none() {
            return Err(PlayerError::EmptyListing);
        }
        self.settings.iter().try_for_each(|it| parameters::set(&mut machine.program, it))?;

        let high_bytes = (machine.program.bytes().len()..)
            .map(|offset| Address::PROGRAM + offset)
            .take_while(|&address| address < machine.memory_end())
            .map(|address| (address, machine.peek(address)))
            .filter(|&(_, byte)| byte != 0)
            .collect();
        let Machine { program, variables, patterns, screen, .. } = machine;
        let warnings = listing.warnings().iter().chain(&more_warnings).map(Localize::localize);
        let loaded = Loaded { recipe: self, program, variables, patterns, screen, high_bytes };
        Ok((loaded, warnings.collect()))
    }
}

impl Loaded {
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The statements allowed for one move.
    pub fn budget(&self) -> u64 {
        self.recipe.limits.budget_in(self.recipe.game)
    }

    /// The time allowed for one move, since a few statements are thousands of times slower than most.
    pub fn time_limit(&self) -> Duration {
        self.recipe.limits.time_limit
    }

    /// Puts it all into a machine that has just restarted.
    pub fn restore(&self, machine: &mut Machine) {
        machine.program.replace(self.program.bytes()).expect("it is as large as its copy");
        machine.variables.array_mut().copy_from_slice(self.variables.array());
        for letter in (b'A'..=b'Z').map(Cell::letter) {
            machine.variables[letter] = self.variables[letter];
        }
        machine.patterns = self.patterns;
        machine.screen.clone_from(&self.screen);
        self.high_bytes.iter().for_each(|&(address, byte)| machine.poke(address, byte));
    }
}

impl Serialize for Loaded {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.recipe.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Loaded {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let loaded = Recipe::deserialize(deserializer)?.load().map(|(loaded, _)| loaded);
        loaded.map_err(|error| serde::de::Error::custom(error.localize().english()))
    }
}
