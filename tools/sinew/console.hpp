#pragma once

#include "src/printable.hpp"

#include <sinew/core/diagnostic.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace sinew::cli {

using detail::printable;

/// `text` with spaces after it, up to `width` bytes.
[[nodiscard]] std::string padded(std::string text, std::size_t width);

/// Writes to standard output as it is.
void print(std::string_view text);

/// Whether all that was printed reached standard output.
[[nodiscard]] bool flush_output() noexcept;

/// Each writes one printable line to standard error.
void print_error(std::string_view message);
void print_warning(const Diagnostic& warning);

}  // namespace sinew::cli
