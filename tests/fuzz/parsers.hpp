#pragma once

#include "tests/fuzz/mutation.hpp"
#include "tests/fuzz/trial.hpp"

#include <memory>
#include <span>
#include <string_view>

namespace sinew::fuzz {

/// A parser to test. No input reaches a file outside memory. In the formats that name other files, a line `=== PATH`
/// starts each of those.
struct Parser {
    std::string_view name;
    Files (*seeds)();
    void (*change)(std::string& file, const Change& change, Random& random);
    /// Keeps a copy of the input, in a block of just its size.
    std::unique_ptr<Trial> (*prepare)(std::string_view input);

    /// Reads and checks it. True if it loaded.
    bool run(std::string_view input, Variety variety = {}) const;
};

[[nodiscard]] std::span<const Parser> parsers();

}  // namespace sinew::fuzz
