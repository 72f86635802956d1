#pragma once

#include "tools/sinew/gltf_output.hpp"
#include "tools/sinew/selection.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace sinew::cli {

inline constexpr Option textures_outside_option{"--textures-outside", "",
                                                "For .sinew: store the paths of textures, not the images."};
inline constexpr Option deflate_option{"--deflate", "", "For .sinew: write a smaller file, which loads more slowly."};

/// Those that only a `.sinew` file takes, and those that only glTF does.
inline constexpr std::array sinew_file_options{textures_outside_option, deflate_option};
inline constexpr std::array gltf_file_options{tolerance_option, endless_option};

template <std::size_t... Sizes>
[[nodiscard]] constexpr auto join_options(const std::array<Option, Sizes>&... lists) {
    std::array<Option, (Sizes + ...)> all{};
    auto next = all.begin();
    ((next = std::copy(lists.begin(), lists.end(), next)), ...);
    return all;
}

/// Those that a model's file of any kind takes.
inline constexpr std::array model_file_options{motion_option,       model_option,  geometry_option, texture_option,
                                               rig_option,          repair_option, retarget_option, source_option,
                                               correct_feet_option, json_option};

/// What is written: the model at an address, or an outfit of the body there.
struct Subject {
    std::string_view address{};
    const Outfit* outfit = nullptr;
};

/// A kind of file that `convert` or `assemble` writes.
struct Output {
    std::string_view extension{};
    bool is_picture = false;
    std::span<const Option> options{};
    void (*write)(const Subject& subject, std::string_view path, const Arguments& arguments) = nullptr;
};

enum class Outputs : std::uint8_t { models, models_and_pictures };

/// The one for the path's extension. Throws `UsageError` if there is none, or if an option is for another.
[[nodiscard]] const Output& find_output(std::string_view path, Outputs among, const Arguments& arguments);

}  // namespace sinew::cli
