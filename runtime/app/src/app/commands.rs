//! What each command does.

use super::App;
use super::panels::Sheet;
use super::playing::Journey;
use crate::command::Command;
use crate::platform::Platform;
use crate::readout::Readout;

impl<P: Platform> App<P> {
    /// Does what its key or its row would. A command that this host does not offer does nothing.
    pub fn perform(&mut self, command: Command) {
        let menu = self.platform.features().menu;
        let mut done = Ok(());
        match command {
            Command::Navigate(nav) => self.navigate(nav),
            Command::Options | Command::Rerun if self.is_leaving() => {}
            Command::NewCart if self.workbench.is_some() => {}
            Command::Options => self.open_panel(Sheet::Options),
            Command::Resume => self.resume(),
            Command::Restart => self.travel(Journey::Restart),
            Command::RunAgain => self.restart(),
            Command::Rerun => self.rerun(),
            Command::Menu => self.travel(Journey::Menu),
            Command::Quit => self.begin_closing(true),

            Command::Controls => self.controls = Some(Default::default()),
            Command::Volume(by) => self.settings.adjust_volume(by),
            Command::Scale(by) => self.settings.adjust_scale(by),
            Command::Fullscreen => {
                self.settings.fullscreen ^= true;
                // The Enter of Alt+Enter was not meant for the cart.
                self.devices.settle(&self.settings.keys);
            }
            Command::Readout => self.readout = self.readout.is_none().then(Readout::default),

            Command::NewCart | Command::Edit | Command::TakeCover | Command::Open if !menu => {}
            Command::NewCart => done = self.edit_new_cart(),
            Command::Edit => done = self.edit_cart_at_hand(),
            Command::EditCopy { is_earlier } => done = self.edit_copy(is_earlier),
            Command::OfferDelete => (self.own_selected().into_iter())
                .for_each(|cart| self.open_panel(Sheet::Delete(cart))),
            Command::Delete => done = self.delete_selected(),
            Command::TakeCover => done = self.take_cover(),

            Command::Share => self.open_panel(Sheet::Share),
            Command::ShareMore => self.open_panel(Sheet::ShareMore),
            Command::Export(format) => done = self.export(format),
            Command::OfferPrograms => self.offer_programs(),
            Command::KeepInCarts => done = self.keep_in_carts(),
            Command::CopyCart => done = self.copy_cart(),
            Command::CopyLink => done = self.copy_link(),
            Command::Open => self.platform.pick_files(),
            Command::ExportAll => done = self.export_all(),
            Command::PasteCart => self.platform.paste(),
            Command::Screenshot => done = self.save_screenshot(),
            Command::Gif => self.save_gif(),

            Command::OfferSaves => self.open_panel(Sheet::Saves(self.saves.namesakes(&self.home))),
            Command::CopySave(index) => self.copy_save(index),
            Command::Keep { mine, for_all } => self.settle_dispute(mine, for_all),

            Command::SaveEdits => self.save_edits(),
            Command::SaveIn(index) => self.save_in_spare_folder(index),
            Command::ChoosePlace => self.choose_place(),
            Command::GiveUp => self.give_up(),
            Command::GoBack => self.go_back(),
        }
        self.warn(done.err());
    }
}
