#include "stick_reader.hpp"

#include <map>
#include <sstream>
#include <string>

namespace {

constexpr std::string_view signature = "stick figure";

std::string_view text_of(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Puts the lines of a file into a builder, which checks all that they can get wrong together.
class Figure {
public:
    sinew::ModelBuilder builder{.metadata = {.format = "Stick figure"}};

    /// Returns whether the line made sense.
    bool add(const std::string& line) {
        words_ = std::istringstream{line};
        const std::string keyword = word();
        if (keyword == "bone") {
            add_bone();
        } else if (keyword == "reach") {
            add_reach();
        } else if (keyword == "swing") {
            add_swing();
        } else {
            return keyword.empty();
        }
        return !words_.fail();
    }

private:
    void add_bone() {
        const std::string name = word();
        bones_[name] = builder.add_bone({.name = name, .parent = bone(), .rest = {.translation = vector()}});
    }

    void add_reach() {
        const sinew::BoneIndex tip = bone();
        const sinew::BoneIndex joint = parent_of(tip);
        builder.rig.ik_chains.push_back({.goal = bone(),
                                         .effector = tip,
                                         .links = {{joint}, {parent_of(joint)}},
                                         .solver = sinew::IkSolver::two_bone});
    }

    void add_swing() {
        builder.rig.springs.push_back({.joints = {{.bone = bone(), .tail = vector(), .gravity = {0.0F, -1.0F, 0.0F}}}});
    }

    std::string word() {
        std::string text;
        words_ >> text;
        return text;
    }

    glm::vec3 vector() {
        glm::vec3 value{0.0F};
        words_ >> value.x >> value.y >> value.z;
        return value;
    }

    sinew::BoneIndex bone() {
        const auto found = bones_.find(word());
        if (found == bones_.end()) {
            words_.setstate(std::ios::failbit);
            return {};
        }
        return found->second;
    }

    [[nodiscard]] sinew::BoneIndex parent_of(sinew::BoneIndex child) const {
        return child.valid() ? builder.bones[child].parent : child;
    }

    std::istringstream words_;
    std::map<std::string, sinew::BoneIndex> bones_{{"-", {}}};
};

}  // namespace

bool StickReader::matches(std::span<const std::byte> bytes) const { return text_of(bytes).starts_with(signature); }

sinew::Result<sinew::FileContents> StickReader::read(std::span<const std::byte> bytes,
                                                     const sinew::ReadOptions& options) const {
    Figure figure;
    std::istringstream lines{std::string{text_of(bytes).substr(signature.size())}};
    std::string line;
    for (int number = 1; std::getline(lines, line); ++number) {
        if (!figure.add(line)) {
            return sinew::Diagnostic{.code = sinew::Code::malformed,
                                     .place = "line " + std::to_string(number),
                                     .cause = "expected bone, reach or swing, with numbers and earlier bones"};
        }
    }
    const sinew::Result<sinew::ModelPtr> model = std::move(figure.builder).build(options.limits);
    if (!model) {
        return model.error();
    }
    return sinew::FileContents{.model = *model};
}
