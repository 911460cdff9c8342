//! The registry: one folder and one line for each rule.

mod assess;
mod cause;
mod checks;
mod drift;
mod prelude;
mod registry;
mod rule;

pub use assess::{assess, reassess};
pub use registry::{Fixers, RULES, find, rulebook, wanted};
pub use rule::Rule;

mod axe {
    //! Those of axe-core's rules that we fix.
    pub mod aria_command_name;
    pub mod aria_hidden_focus;
    pub mod aria_input_field_name;
    pub mod aria_meter_name;
    pub mod aria_progressbar_name;
    pub mod aria_required_children;
    pub mod aria_required_parent;
    pub mod aria_tab_name;
    pub mod aria_valid_attr_value;
    pub mod button_name;
    pub mod color_contrast;
    pub mod color_contrast_enhanced;
    pub mod document_title;
    pub mod frame_title;
    pub mod html_has_lang;
    pub mod html_lang_valid;
    pub mod image_alt;
    pub mod label;
    pub mod label_content_name_mismatch;
    pub mod link_in_text_block;
    pub mod link_name;
    pub mod list;
    pub mod listitem;
    pub mod meta_viewport;
    pub mod meta_viewport_large;
    pub mod scrollable_region_focusable;
    pub mod select_name;
    pub mod target_size;
}

mod completeness {
    //! What was left unfinished.
    pub mod broken_image;
    pub mod dead_anchor;
    pub mod dead_form;
    pub mod dead_link;
    pub mod meaningless_alt;
    pub mod outside_stylesheet;
    pub mod placeholder_text;
    pub mod vague_link;
}

mod content {
    //! What pages say, and how it reads.
    pub mod justified_text;
}

mod dark_pattern {
    //! Pressure and deceit.
    pub mod activity_notice;
    pub mod confirmshame;
    pub mod countdown_timer;
    pub mod fake_urgency;
    pub mod fake_viewers;
    pub mod pre_checked_upsell;
    pub mod stock_counter;
}

mod keyboard {
    //! Working without a mouse.
    pub mod invisible_focus;
    pub mod trap;
    pub mod unreachable;
}

mod layout {
    //! Fitting, with text and pictures whole.
    pub mod clipped_text;
    pub mod horizontal_scroll;
    pub mod overlapping_text;
    pub mod stretched_image;
}

mod token_fidelity {
    //! The brand's tokens.
    pub mod color;
    pub mod font;
    pub mod font_size;
    pub mod literal;
    pub mod radius;
    pub mod spacing;
}
