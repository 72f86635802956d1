#pragma once

#include <sinew/assembly/assembler.hpp>

#include <string_view>
#include <vector>

namespace sinew::cli {

/// Whether the address is a plain file that starts as an outfit file does. A pipe is left unread.
[[nodiscard]] bool is_outfit_file(std::string_view address);

/// Adds the model at `address` as the outermost part, named by its file's stem and a number if that is taken.
Part& add_part(Outfit& outfit, std::string_view address);

/// A warning for each garment with bones that are none of the body's.
[[nodiscard]] std::vector<Diagnostic> unmatched_bones(const Assembly& assembly);

}  // namespace sinew::cli
