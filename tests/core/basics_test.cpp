#include "src/report.hpp"
#include "tests/support/models.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace sinew::test {
namespace {

static_assert(!std::is_convertible_v<BoneIndex, MorphIndex> && !std::is_convertible_v<std::size_t, BoneIndex>);

TEST(Transform, ScalesThenRotatesThenTranslates) {
    const glm::mat4 matrix = to_matrix({{1, 2, 3}, turn(glm::half_pi<float>(), z_axis), {2, 1, 1}});
    EXPECT_TRUE(near(glm::vec3{matrix * glm::vec4{1, 0, 0, 1}}, glm::vec3{1, 4, 3}));
}

TEST(Transform, SplitsAnyMirroredOrCollapsedMatrix) {
    Random random{1};
    for (int trial = 0; trial < 500; ++trial) {
        Transform given = random.transform();
        for (int axis = 0; axis < 3; ++axis) {
            given.scale[axis] *= static_cast<float>(random.below(3)) - 1.0F;
        }
        const Transform split = to_transform(to_matrix(given));
        ASSERT_TRUE(near(to_matrix(split), to_matrix(given))) << "trial " << trial;
        ASSERT_NEAR(glm::length(split.rotation), 1.0F, 1e-5F);
    }
}

TEST(Transform, EulerAnglesActFromXToZAndComeBack) {
    Random random{2};
    for (int trial = 0; trial < 500; ++trial) {
        const float y =
            trial % 10 == 0 ? std::copysign(glm::half_pi<float>(), random.number()) : random.number(-1.4F, 1.4F);
        const glm::vec3 angles{random.number(-3, 3), y, random.number(-3, 3)};
        const glm::quat expected = turn(angles.z, z_axis) * turn(angles.y, y_axis) * turn(angles.x, x_axis);
        ASSERT_TRUE(near(euler_to_rotation(angles), expected));
        ASSERT_TRUE(near(euler_to_rotation(rotation_to_euler(expected)), expected));
        if (trial % 10 != 0) {
            ASSERT_TRUE(near(rotation_to_euler(-expected), angles));
        }
    }
}

TEST(Text, KnowsWellFormedUtf8) {
    EXPECT_TRUE(detail::is_utf8("a\xC3\xA9\xE9\xA0\xAD\xF4\x8F\xBF\xBF"));
    for (const char* bad :
         {"\x80", "\xC0\xAF", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE9\xA0", "\xE9\xA0z"}) {
        EXPECT_EQ(detail::valid_utf8_length(std::string{"ab"} + bad), 2U);
    }
}

TEST(Text, QuotedNamesHoldNoControlCharacters) {
    EXPECT_EQ(detail::quote("頭\x1B[0m\xFF\xC2\x9B"), "\"頭\\x1B[0m\\xFF\\xC2\\x9B\"");
    EXPECT_LT(detail::quote(std::string(10'000, 'a')).size(), 200U);
}

TEST(Text, MessagesHoldNoControlCharactersInAnyField) {
    // U+202E, U+2066, U+061C and U+2028, then their harmless neighbours U+202F and U+00A0.
    const std::string odd = std::string{"\n\0\x7F\xFF", 4} + "\xE2\x80\xAE\xE2\x81\xA6\xD8\x9C\xE2\x80\xA8";
    const std::string shown = R"(\x0A\x00\x7F\xFF\xE2\x80\xAE\xE2\x81\xA6\xD8\x9C\xE2\x80\xA8)";
    const std::string plain = "C:\\頭\u202F\u00A0";
    EXPECT_EQ((Diagnostic{Code::malformed, odd, odd, odd + plain}.message()),
              shown + ": " + shown + ": " + shown + plain);
}

Result<int> warn_times(int count, bool strict) {
    return detail::guarded(detail::Report{"a.pmx", strict}, [count](detail::Report& report) {
        for (int index = 0; index < count; ++index) {
            report.warn(Code::malformed, "byte 4", "odd");
        }
        return count;
    });
}

TEST(Report, NamesFilePlaceAndCause) {
    EXPECT_EQ(warn_times(1, false).warnings().at(0).message(), "a.pmx: byte 4: odd");
    EXPECT_TRUE(fails_with(warn_times(1, true), Code::malformed, {"a.pmx: byte 4: odd"}));
}

TEST(Report, CountsTheWarningsThatItDoesNotKeep) {
    const Result<int> result = warn_times(1032, false);
    EXPECT_EQ(result.warnings().size(), 33U);
    EXPECT_TRUE(warns_with(result, Code::malformed, "1000 more"));
}

TEST(Report, LetsNoExceptionOut) {
    EXPECT_TRUE(fails_with(detail::guarded(detail::Report{}, [](detail::Report&) -> int { throw std::bad_alloc{}; }),
                           Code::out_of_memory));
    EXPECT_TRUE(
        fails_with(detail::guarded(detail::Report{}, [](detail::Report&) -> int { throw std::logic_error{"oh"}; }),
                   Code::host_failure, {"oh"}));
}

}  // namespace
}  // namespace sinew::test
