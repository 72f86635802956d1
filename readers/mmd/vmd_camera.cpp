#include "readers/mmd/vmd_camera.hpp"

#include "readers/mmd/vmd_tracks.hpp"

#include <glm/trigonometric.hpp>

#include <array>

namespace sinew::detail::mmd {
namespace {

constexpr std::size_t values_size = 57;

struct CameraKey {
    float distance = 0.0F;
    glm::vec3 target{0.0F};
    glm::vec3 angles{0.0F};
    std::array<BezierEase, 3> target_eases{};
    BezierEase angles_ease{};
    BezierEase distance_ease{};
    BezierEase field_of_view_ease{};
    float field_of_view = 0.0F;
    bool orthographic = false;
};

class KeyReader {
public:
    explicit KeyReader(Input& input) noexcept : input_(input) {}

    /// The file turns its camera by the negated angles, and has it look along +Z. In Sinew's space that
    /// leaves the angles mirrored as a position is, and the distance negated.
    CameraKey read(const KeyPlace& key) {
        input_.seek(key.offset);
        return {.distance = -input_.read_finite() * input_.metres_per_unit(),
                .target = input_.read_position(),
                .angles = mirror(input_.read_finite<glm::vec3>()),
                .target_eases = {read_ease(), read_ease(), read_ease()},
                .angles_ease = read_ease(),
                .distance_ease = read_ease(),
                .field_of_view_ease = read_ease(),
                .field_of_view = read_field_of_view(),
                .orthographic = input_.read_byte() != 0};
    }

    void finish() const {
        bad_curves_.warn(input_.report());
        bad_fields_.warn(input_.report());
    }

private:
    BezierEase read_ease() {
        const auto [x1, x2, y1, y2] = input_.read<std::array<std::uint8_t, 4>>();
        if (std::max({x1, x2, y1, y2}) > 127) {
            bad_curves_.add([this] { return input_.place(4); });
        }
        return {control_value(x1), control_value(y1), control_value(x2), control_value(y2)};
    }

    float read_field_of_view() {
        const auto stored = input_.read<std::int32_t>();
        const std::int32_t degrees = std::clamp(stored, 1, 179);
        if (degrees != stored) {
            bad_fields_.add([this] { return input_.place(sizeof(stored)); });
        }
        return glm::radians(static_cast<float>(degrees));
    }

    Input& input_;
    Tally bad_curves_{Code::invalid_number, bad_curve_cause};
    Tally bad_fields_{Code::invalid_number, "the field of view is not 1 to 179 degrees; read as the nearest"};
};

void append(Curve& curve, float time, std::initializer_list<float> value, std::initializer_list<BezierEase> eases) {
    curve.times.push_back(time);
    curve.values.insert(curve.values.end(), value);
    curve.eases.insert(curve.eases.end(), eases);
}

void append(CameraTrack& camera, float time, const CameraKey& key) {
    const auto& [x_ease, y_ease, z_ease] = key.target_eases;
    append(camera.target, time, {key.target.x, key.target.y, key.target.z}, {x_ease, y_ease, z_ease});
    append(camera.angles, time, {key.angles.x, key.angles.y, key.angles.z},
           {key.angles_ease, key.angles_ease, key.angles_ease});
    append(camera.distance, time, {key.distance}, {key.distance_ease});
    append(camera.field_of_view, time, {key.field_of_view}, {key.field_of_view_ease});
    append(camera.orthographic, time, {key.orthographic ? 1.0F : 0.0F}, {});
}

CameraTrack make_camera(const Track& track, Input& input) {
    const Curve eased{.interpolation = Interpolation::eased};
    CameraTrack camera{eased, eased, eased, eased, {.interpolation = Interpolation::step}};
    KeyReader reader{input};
    CameraKey key;
    for (std::size_t index = 0; index < track.keys.size(); ++index) {
        const KeyPlace& place = track.keys[index];
        // Keys one frame apart are a cut: the earlier one holds until the later one's time.
        if (index > 0 && track.keys[index - 1].frame + 1 == place.frame) {
            append(camera, place.seconds(), key);
        }
        key = reader.read(place);
        append(camera, place.seconds(), key);
    }
    reader.finish();
    return camera;
}

}  // namespace

std::optional<CameraTrack> read_camera(Input& input, Cp932Decoder& decoder) {
    input.enter("camera keys");
    TrackTable table{input, decoder, "camera track"};
    for (std::size_t left = input.read_list_size(frame_size + values_size, 3 * sizeof(CameraKey), "camera keys");
         left > 0; --left) {
        table.add({}, {input.read<std::uint32_t>(), input.offset()});
        input.take(values_size);
    }
    const std::vector<Track> tracks = std::move(table).finish();
    if (tracks.empty()) {
        return std::nullopt;
    }
    const std::size_t end = input.offset();
    CameraTrack camera = make_camera(tracks.front(), input);
    input.seek(end);
    return camera;
}

}  // namespace sinew::detail::mmd
