#include "tests/integration/sample.hpp"

#include <sinew/sinew.hpp>

#include <gtest/gtest.h>

#include <type_traits>

namespace sinew::test {
namespace {

static_assert(!std::is_constructible_v<BoneIndex, MorphIndex>);
static_assert(std::is_constructible_v<BoneIndex, BoneIndex> && std::is_constructible_v<BoneIndex, std::size_t>);

TEST(Arguments, ANullPointerIsAnErrorOfEachCallThatReturnsAResult) {
    const ModelPtr model = sample_model("glb");
    const ClipPtr clip = must(ClipBuilder{}.build());
    const Humanoid humanoid = must(Humanoid::create(model));
    Animator animator{model};

    EXPECT_TRUE(fails_with(animator.run(nullptr), Code::invalid_argument, {"machine"}));
    EXPECT_TRUE(fails_with(bake_keys(nullptr, model), Code::invalid_argument, {"clip"}));
    EXPECT_TRUE(fails_with(bake_keys(clip, nullptr), Code::invalid_argument, {"model"}));
    EXPECT_TRUE(fails_with(Humanoid::create(nullptr), Code::invalid_argument, {"model"}));
    EXPECT_TRUE(fails_with(retarget(nullptr, humanoid, humanoid), Code::invalid_argument, {"clip"}));
    EXPECT_TRUE(fails_with(with_numbers(nullptr, {}), Code::invalid_argument, {"model"}));
    EXPECT_TRUE(fails_with(Pack::from_source(nullptr), Code::invalid_argument));
}

}  // namespace
}  // namespace sinew::test
