// The JSON files that the manual shows whole must load, and fit the sample character.

#include "tests/support/expect.hpp"

#include <sinew/assembly/assembler.hpp>
#include <sinew/readers/definitions/outfit.hpp>
#include <sinew/readers/definitions/rig.hpp>
#include <sinew/readers/definitions/state_machine.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/readers/outfit_sources.hpp>

#include <filesystem>
#include <fstream>

namespace sinew::test {
namespace {

struct ShownFile {
    std::string place{};  ///< The page and the line.
    std::string text{};
};

std::vector<ShownFile> json_blocks(const std::filesystem::path& path) {
    std::vector<ShownFile> blocks;
    std::ifstream page{path};
    bool is_inside = false;
    int number = 1;
    for (std::string line; std::getline(page, line); ++number) {
        if (line.starts_with("```")) {
            is_inside = line == "```json";
            if (is_inside) {
                blocks.push_back({.place = path.string() + ":" + std::to_string(number)});
            }
        } else if (is_inside) {
            blocks.back().text += line + "\n";
        }
    }
    return blocks;
}

/// There must be at least one.
std::vector<ShownFile> shown_files(const std::string& kind) {
    std::vector<ShownFile> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{SINEW_DOCS}) {
        if (entry.path().extension() == ".md") {
            std::ranges::copy_if(json_blocks(entry.path()), std::back_inserter(files), [&](const ShownFile& file) {
                return file.text.find(R"("kind": ")" + kind + '"') != std::string::npos;
            });
        }
    }
    EXPECT_FALSE(files.empty());
    return files;
}

ReadOptions strictly(const ShownFile& file) { return {.file_name = file.place, .strict = true}; }

ModelPtr sample() { return must(load_model(SINEW_ASSETS "/sample.glb")); }

TEST(ShownFiles, RigsFitTheSample) {
    for (const ShownFile& file : shown_files("rig")) {
        EXPECT_NO_THROW(must(read_rig(bytes_of(file.text), *sample(), strictly(file))));
    }
}

TEST(ShownFiles, StateMachinesNameItsClips) {
    const ClipLibrary clips{sample()->clips()};
    for (const ShownFile& file : shown_files("state_machine")) {
        EXPECT_NO_THROW(must(read_state_machine(bytes_of(file.text), clips, strictly(file))));
    }
}

TEST(ShownFiles, OutfitsAssembleFromItsGarments) {
    for (const ShownFile& file : shown_files("outfit")) {
        Outfit outfit = must(read_outfit(bytes_of(file.text), strictly(file)));
        outfit.body.source.insert(0, SINEW_ASSETS "/");
        for (Part& part : outfit.parts) {
            part.source.insert(0, SINEW_ASSETS "/");
        }
        EXPECT_NO_THROW(must(assemble(outfit, must(load_sources(outfit))))) << file.place;
    }
}

}  // namespace
}  // namespace sinew::test
