"""Text helpers for golfbench's own front ends, which import nothing below `api`. Internal."""

from golfbench.base import difference, errors, extras, text, values

NO_WINDOWS, described, for_editors = errors.NO_WINDOWS, errors.described, errors.for_editors
pieces, require_extra = difference.pieces, extras.require_extra
count, duration, source_text, visible = text.count, text.duration, text.source_text, text.visible
amounts, clip = text.amounts, text.clip
show_value, show_call = values.show, values.show_call
typed_value, typed_arguments = values.typed_value, values.typed_arguments
