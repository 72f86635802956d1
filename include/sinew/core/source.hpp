#pragma once

#include <sinew/core/model.hpp>

#include <cstdint>
#include <string>

namespace sinew {

/// A model under a key of the host's, such as a path. Key and revision stand for its content, so a changed model
/// needs a higher revision.
struct Source {
    std::string key{};
    ModelPtr model{};
    std::uint64_t revision = 0;
};

}  // namespace sinew
