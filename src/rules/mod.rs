//! The registry: one folder and one line for each rule.

mod assess;
mod cause;
mod checks;
mod drift;
mod prelude;
mod registry;
mod rule;

pub use assess::{assess, reassess};
pub use registry::{Fixers, RULES, find, rulebook, unread, wanted};
pub use rule::Rule;

mod axe {
    //! Those of axe-core's rules that we fix.
    pub mod aria_allowed_attr;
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
    pub mod nested_interactive;
    pub mod scrollable_region_focusable;
    pub mod select_name;
    pub mod summary_name;
    pub mod target_size;
}

mod completeness {
    //! What was left unfinished.
    pub mod blank_page;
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
    pub mod color_only_link;
    pub mod fake_heading;
    pub mod fake_list;
    pub mod fake_table;
    pub mod justified_text;
    pub mod misleading_link;
    pub mod moving_content;
    pub mod placeholder_label;
    pub mod table_headers;
    pub mod ungrouped_fields;
}

mod dark_pattern {
    //! Pressure and deceit.
    pub mod activity_notice;
    pub mod confirmshame;
    pub mod countdown_timer;
    pub mod fake_urgency;
    pub mod fake_viewers;
    pub mod hard_to_cancel;
    pub mod hidden_cost;
    pub mod lopsided_choice;
    pub mod nagging;
    pub mod pre_checked_upsell;
    pub mod slipped_in;
    pub mod stock_counter;
    pub mod trick_question;
}

mod keyboard {
    //! Working without a mouse.
    pub mod focus_order;
    pub mod hidden_focus;
    pub mod invisible_focus;
    pub mod obscured_focus;
    pub mod pointer_only;
    pub mod skip_link;
    pub mod skipped_frame;
    pub mod trap;
    pub mod unreachable;
}

mod layout {
    //! Fitting, with text and pictures whole.
    pub mod clipped_text;
    pub mod control_contrast;
    pub mod focus_contrast;
    pub mod forced_colors;
    pub mod horizontal_scroll;
    pub mod orientation_lock;
    pub mod overlapping_text;
    pub mod reduced_motion;
    pub mod stretched_image;
    pub mod text_spacing;
    pub mod text_zoom;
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

mod widget {
    //! What a widget does when it is operated.
    pub mod arrow_keys;
    pub mod carousel;
    pub mod dialog_focus;
    pub mod dialog_role;
    pub mod escape;
    pub mod tooltip;
    pub mod unannounced;
    pub mod untrue_state;
}
