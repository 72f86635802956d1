#pragma once

#include <sinew/core/metadata.hpp>

#include <array>
#include <string_view>

namespace sinew::detail::gltf {

struct MetadataMember {
    std::string_view key{};
    std::string Metadata::*text = nullptr;
};

/// The texts in `asset.extras.sinew`. Beside them, `records` is a list of objects with a `key` and a `value`.
inline constexpr std::array<MetadataMember, 5> metadata_members{{{"name", &Metadata::name},
                                                                 {"secondName", &Metadata::second_name},
                                                                 {"comment", &Metadata::comment},
                                                                 {"secondComment", &Metadata::second_comment},
                                                                 {"credits", &Metadata::credits}}};

}  // namespace sinew::detail::gltf
