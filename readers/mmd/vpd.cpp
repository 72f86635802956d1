#include <sinew/readers/mmd/vpd.hpp>

#include "readers/io/files.hpp"
#include "readers/mmd/input.hpp"
#include "readers/mmd/vpd_text.hpp"

#include <charconv>
#include <cmath>
#include <limits>
#include <set>

namespace sinew::detail::mmd {
namespace {

class PoseReader {
public:
    explicit PoseReader(Input& input) : input_(input), text_(input.rest()) {}

    std::vector<Channel> read() && {
        const double declared_bones = read_header();
        while (!text_.at_end()) {
            read_block();
        }
        for (const Tally* tally : {&non_finite_, &void_rotations_, &bad_names_, &repeats_}) {
            tally->warn(input_.report());
        }
        // Some tools count the morphs too.
        if (declared_bones > static_cast<double>(blocks_)) {
            input_.report().warn(Code::invalid_size, text_.place(),
                                 concat("the file announces ", declared_bones, " bones, but ends after ", blocks_));
        }
        return std::move(channels_);
    }

private:
    /// Returns the number of bones that it announces.
    double read_header() {
        text_.read_until("");   // The signature.
        text_.read_until(";");  // The model that it was made for.
        text_.expect(';');
        return read_numbers(1).x;
    }

    float read_number() {
        const std::string_view word = text_.read_until(",;}");
        const std::string_view digits = word.substr(word.starts_with('+') ? 1 : 0);
        double number = 0.0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        // Windows prints what is not finite as "-1.#IND00" or "1.#INF00".
        const bool is_windows_code = digits.find(".#") != std::string_view::npos;
        if (!is_windows_code && (error == std::errc::invalid_argument || end != digits.data() + digits.size())) {
            text_.reject("a number", word);
        }
        if (is_windows_code || error != std::errc{} || !(std::abs(number) <= std::numeric_limits<float>::max())) {
            note(non_finite_);
            return 0.0F;
        }
        return static_cast<float>(number);
    }

    glm::vec4 read_numbers(int count) {
        glm::vec4 numbers{0.0F};
        for (int index = 0; index < count; ++index) {
            numbers[index] = read_number();
            text_.expect(index + 1 < count ? ',' : ';');
        }
        return numbers;
    }

    void read_block() {
        const std::string_view label = text_.read_until("{");
        const bool is_bone = label.starts_with("Bone");
        if (!is_bone && !label.starts_with("Morph")) {
            text_.reject(R"("Bone" or "Morph")", label);
        }
        text_.expect('{');
        const std::string_view name = text_.read_line();
        if (name.find("\uFFFD") != std::string_view::npos) {
            note(bad_names_);
        }
        if (!seen_.emplace(is_bone, name).second) {
            note(repeats_);
        }
        if (is_bone) {
            read_bone(name);
        } else {
            add_constant(name, Property::morph, {read_numbers(1).x}, Basis::absolute);
        }
        text_.expect('}');
        ++blocks_;
    }

    void read_bone(std::string_view name) {
        const glm::vec3 offset = mirror(glm::vec3{read_numbers(3)}) * input_.metres_per_unit();
        const std::optional<glm::quat> rotation = rotation_from_parts(read_numbers(4));
        if (!rotation) {
            note(void_rotations_);
        }
        const glm::quat turn = rotation.value_or(no_rotation);
        add_constant(name, Property::translation, {offset.x, offset.y, offset.z}, Basis::model_axes);
        add_constant(name, Property::rotation, {turn.x, turn.y, turn.z, turn.w}, Basis::model_axes);
    }

    void add_constant(std::string_view name, Property property, std::initializer_list<float> value, Basis basis) {
        input_.claim_memory(2 * sizeof(Channel) + name.size());
        Curve curve{.interpolation = Interpolation::step, .times = {0.0F}, .values = value};
        Target target{.name = std::string{name}};
        channels_.push_back({std::move(target), property, std::move(curve), basis});
    }

    void note(Tally& defect) const {
        defect.add([this] { return text_.place(); });
    }

    Input& input_;
    VpdText text_;
    std::vector<Channel> channels_;
    std::size_t blocks_ = 0;
    std::set<std::pair<bool, std::string_view>> seen_;
    Tally non_finite_{Code::invalid_number, non_finite_cause};
    Tally void_rotations_{Code::invalid_number, void_rotation_cause};
    Tally bad_names_{Code::invalid_text, "a name is not valid in its encoding; U+FFFD stands for the bad bytes"};
    Tally repeats_{Code::invalid_keys, "an earlier block has the same name; the last is used"};
};

}  // namespace
}  // namespace sinew::detail::mmd

namespace sinew {

bool is_vpd(std::span<const std::byte> bytes) noexcept {
    // Byte order marks and blanks may come first, and UTF-16 has a NUL beside each letter.
    std::string_view text = detail::as_text(bytes).substr(0, 128);
    text.remove_prefix(std::min(text.size(), text.find_first_not_of({"\xEF\xBB\xBF\xFE\xFF \t\r\n\0", 10})));
    const std::size_t stride = text.size() > 1 && text[1] == '\0' ? 2 : 1;
    for (const char letter : detail::mmd::vpd_signature) {
        if (!text.starts_with(letter)) {
            return false;
        }
        text.remove_prefix(std::min(stride, text.size()));
    }
    return true;
}

Result<ClipPtr> read_vpd(std::span<const std::byte> bytes, const ReadOptions& options) {
    return detail::guarded(detail::Report{options.file_name, options.strict}, [&](detail::Report& report) {
        detail::mmd::Input input{bytes, options, report};
        if (!is_vpd(bytes)) {
            detail::fail(Code::unknown_format, "line 1",
                         "this is not a VPD file, which starts with " + detail::quote(detail::mmd::vpd_signature));
        }
        ClipBuilder clip{.name = detail::file_stem(options.file_name)};
        clip.channels = detail::mmd::PoseReader{input}.read();
        return report.take(std::move(clip).build());
    });
}

}  // namespace sinew
