#include <sinew/readers/mmd/vmd.hpp>

#include "readers/io/files.hpp"
#include "readers/mmd/vmd_camera.hpp"
#include "readers/mmd/vmd_tracks.hpp"

#include <algorithm>
#include <array>

namespace sinew::detail::mmd {
namespace {

constexpr std::string_view signature = "Vocaloid Motion Data ";
constexpr std::size_t signature_field_size = 30;
constexpr std::size_t name_size = 15;
constexpr std::size_t ik_name_size = 20;

/// A row of 16 bytes for each of x, y, z and rotation.
struct CurveBytes {
    std::array<std::uint8_t, 64> bytes;

    [[nodiscard]] BezierEase ease(std::size_t row) const noexcept {
        const auto at = [&](std::size_t column) { return control_value(bytes[16 * row + column]); };
        return {at(0), at(4), at(8), at(12)};
    }

    [[nodiscard]] bool is_out_of_range() const noexcept {
        unsigned all_bits = 0;
        for (std::size_t used = 0; used < bytes.size(); used += 4) {
            all_bits |= bytes[used];
        }
        return all_bits > 127;
    }

    /// Older files hold copies of curve values in these two bytes, so only this pair means off.
    [[nodiscard]] bool is_physics_on() const noexcept { return bytes[2] != 0x63 || bytes[3] != 0x0F; }
};

/// MMD saves keys of weight 0 for a PMD model's list of morphed vertices, which is no morph.
bool is_idle_base(const Channel& channel) {
    if (channel.property != Property::morph || channel.target.name != "base") {
        return false;
    }
    const std::vector<float>& weights = std::get<Curve>(channel.source).values;
    return std::all_of(weights.begin(), weights.end(), [](float weight) { return weight == 0.0F; });
}

class MotionReader {
public:
    explicit MotionReader(Input& input) noexcept : input_(input) {}

    /// The file may end after any section.
    ClipBuilder read() && {
        read_header();
        read_bones();
        if (input_.remaining() != 0) {
            read_morphs();
        }
        if (input_.remaining() != 0) {
            clip_.camera = read_camera(input_, decoder_);
        }
        skip_section("light keys", 28);
        skip_section("shadow keys", 9);
        if (input_.remaining() != 0) {
            read_switches();
        }
        input_.finish();
        return std::move(clip_);
    }

private:
    void read_header() {
        if (!is_vmd(input_.rest())) {
            fail(Code::unknown_format, input_.place(),
                 concat("this is not a VMD file, which starts with ", quote(signature)));
        }
        const std::string_view version = as_text(input_.take(signature_field_size)).substr(signature.size(), 4);
        if (version != "0002" && version != "file") {
            input_.reject(signature_field_size - signature.size(), Code::unsupported,
                          concat("VMD version ", quote(version), "; Sinew reads \"0002\" and \"file\""));
        }
        input_.take(version == "file" ? 10 : 20);  // The name of the model that it was made for.
    }

    /// Reads a section whose keys are a name, a frame and `values_size` bytes.
    std::vector<Track> read_tracks(const char* section, const char* kind, std::size_t values_size) {
        input_.enter(section);
        const std::size_t record_size = name_size + frame_size + values_size;
        TrackTable table{input_, decoder_, kind};
        for (std::size_t left = input_.read_list_size(record_size, 2 * record_size, section); left > 0; --left) {
            const auto name = input_.take(name_size);
            table.add(name, {input_.read<std::uint32_t>(), input_.offset()});
            input_.take(values_size);
        }
        return std::move(table).finish();
    }

    void read_bones() {
        const std::vector<Track> tracks =
            read_tracks("bone keys", "bone track", 7 * sizeof(float) + sizeof(CurveBytes));
        const std::size_t end = input_.offset();
        for (const Track& track : tracks) {
            add_bone_channels(track);
        }
        bad_curves_.warn(input_.report());
        input_.seek(end);
    }

    void add_bone_channels(const Track& track) {
        Curve translation = track.start_curve(Interpolation::eased, 3);
        Curve rotation = track.start_curve(Interpolation::eased, 4);
        translation.eases.reserve(3 * track.keys.size());
        rotation.eases.reserve(track.keys.size());
        std::vector<float> physics;
        physics.reserve(track.keys.size());
        for (const KeyPlace& key : track.keys) {
            input_.seek(key.offset);
            const glm::vec3 offset = input_.read_position();
            const glm::quat turn = input_.read_rotation();
            const auto curves = input_.read<CurveBytes>();
            if (curves.is_out_of_range()) [[unlikely]] {
                bad_curves_.add([this] { return input_.place(sizeof(CurveBytes)); });
            }
            translation.values.insert(translation.values.end(), {offset.x, offset.y, offset.z});
            translation.eases.insert(translation.eases.end(), {curves.ease(0), curves.ease(1), curves.ease(2)});
            rotation.values.insert(rotation.values.end(), {turn.x, turn.y, turn.z, turn.w});
            rotation.eases.push_back(curves.ease(3));
            physics.push_back(curves.is_physics_on() ? 1.0F : 0.0F);
        }
        clip_.channels.push_back({track.target, Property::translation, std::move(translation), Basis::model_axes});
        clip_.channels.push_back({track.target, Property::rotation, std::move(rotation), Basis::model_axes});
        if (std::find(physics.begin(), physics.end(), 0.0F) != physics.end()) {
            Curve switches = track.start_curve(Interpolation::step, 0);
            switches.values = std::move(physics);
            clip_.channels.push_back({track.target, Property::physics, std::move(switches)});
        }
    }

    /// Adds a channel for each track: a weight for a morph, and otherwise a switch.
    void add_scalar_channels(const std::vector<Track>& tracks, Property property) {
        const std::size_t end = input_.offset();
        const bool is_weight = property == Property::morph;
        for (const Track& track : tracks) {
            Curve curve = track.start_curve(is_weight ? Interpolation::linear : Interpolation::step, 1);
            for (const KeyPlace& key : track.keys) {
                input_.seek(key.offset);
                curve.values.push_back(is_weight ? input_.read_finite() : input_.read_byte() != 0 ? 1.0F : 0.0F);
            }
            clip_.channels.push_back({track.target, property, std::move(curve)});
        }
        input_.seek(end);
    }

    void read_morphs() {
        add_scalar_channels(read_tracks("morph keys", "morph track", sizeof(float)), Property::morph);
        std::erase_if(clip_.channels, is_idle_base);
    }

    void skip_section(const char* section, std::size_t record_size) {
        if (input_.remaining() == 0) {
            return;
        }
        input_.enter(section);
        if (const std::size_t count = input_.read_count(record_size, section); count != 0) {
            input_.report().warn(Code::unsupported, input_.place(sizeof(std::uint32_t)),
                                 concat("they are not played; ", count, " left out"));
            input_.take(count * record_size);
        }
    }

    void read_switches() {
        input_.enter("switch keys");
        TrackTable visibility{input_, decoder_, "visibility track"};
        TrackTable chains{input_, decoder_, "IK track"};
        constexpr std::size_t key_memory = sizeof(KeyPlace) + 2 * sizeof(float);
        const std::size_t count = input_.read_list_size(frame_size + 5, key_memory, "switch keys");
        for (std::size_t index = 0; index < count; ++index) {
            input_.enter("switch key", index);
            const auto frame = input_.read<std::uint32_t>();
            visibility.add({}, {frame, input_.offset()});
            input_.take(1);
            for (std::size_t left = input_.read_list_size(ik_name_size + 1, key_memory, "IK switches"); left > 0;
                 --left) {
                const auto name = input_.take(ik_name_size);
                chains.add(name, {frame, input_.offset()});
                input_.take(1);
            }
        }
        add_scalar_channels(std::move(visibility).finish(), Property::visibility);
        add_scalar_channels(std::move(chains).finish(), Property::ik);
    }

    Input& input_;
    Cp932Decoder decoder_;
    ClipBuilder clip_;
    Tally bad_curves_{Code::invalid_number, bad_curve_cause};
};

}  // namespace
}  // namespace sinew::detail::mmd

namespace sinew {

bool is_vmd(std::span<const std::byte> bytes) noexcept {
    return detail::as_text(bytes).starts_with(detail::mmd::signature);
}

Result<ClipPtr> read_vmd(std::span<const std::byte> bytes, const ReadOptions& options) {
    return detail::guarded(detail::Report{options.file_name, options.strict}, [&](detail::Report& report) {
        detail::mmd::Input input{bytes, options, report};
        ClipBuilder clip = detail::mmd::MotionReader{input}.read();
        clip.name = detail::file_stem(options.file_name);
        return report.take(std::move(clip).build());
    });
}

}  // namespace sinew
