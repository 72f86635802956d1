// Input that once broke a promise.

#include "tests/fuzz/parsers.hpp"

#include <gtest/gtest.h>

namespace sinew::fuzz {
namespace {

TEST(Findings, EachKeptCaseIsRefusedOrValid) {
    std::size_t count = 0;
    for (const Parser& parser : parsers()) {
        for (const std::string& input : project_files("tests/fuzz/cases/" + std::string{parser.name})) {
            EXPECT_NO_THROW(parser.run(input)) << parser.name << ": " << input;
            ++count;
        }
    }
    EXPECT_GT(count, 0U);
}

}  // namespace
}  // namespace sinew::fuzz
