#include "src/text.hpp"
#include "tests/support/expect.hpp"

#include <sinew/readers/load.hpp>

#include <filesystem>

namespace sinew::test {
namespace {

bool ends_with_any(std::string_view path, std::initializer_list<std::string_view> endings) {
    return std::any_of(endings.begin(), endings.end(), [&](std::string_view ending) { return path.ends_with(ending); });
}

TEST(Corpus, EveryModelAndMotionLoads) {
    const std::filesystem::path corpus = SINEW_SOURCE_DIR "/../shared/corpus";
    if (!std::filesystem::exists(corpus)) {
        GTEST_SKIP() << "there is no corpus";
    }
    int files = 0;
    const auto expect_loaded = [&](const auto& result) {
        ++files;
        // A build may lack Draco.
        EXPECT_TRUE(result || fails_with(result, Code::unsupported, {"draco"})) << result.error().message();
    };
    for (const std::filesystem::path path : std::filesystem::recursive_directory_iterator{corpus}) {
        const std::string name = detail::ascii_lower(path.filename().string());
        if (ends_with_any(name, {".vmd", ".vpd", ".vrma", ".animation.json"})) {
            expect_loaded(load_clips(path.string()));
        } else if (ends_with_any(name, {".pmx", ".pmd", ".gltf", ".glb", ".vrm", ".bbmodel", ".json", ".zip"})) {
            expect_loaded(load_model(path.string(), {}, {.missing_textures = MissingTextures::warn}));
        }
    }
    EXPECT_GT(files, 0);
}

}  // namespace
}  // namespace sinew::test
