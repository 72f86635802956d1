#include "runtime/animation/saved_state.hpp"

#include "src/report.hpp"

#include <bit>

namespace sinew::detail {
namespace {

constexpr std::uint64_t signature = 0x5441'5453'574E'4953;  // "SINWSTAT"
constexpr std::uint32_t version = 1;

std::uint64_t checksum(std::span<const std::byte> bytes) noexcept {
    return static_cast<std::uint64_t>(formula_key({reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
}

/// The unsigned integer with the bits of a number, an enumeration or a flag.
template <class T>
using BitsOf =
    std::conditional_t<sizeof(T) == 1, std::uint8_t, std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>;

class Writer {
public:
    template <class T>
    void number(const T& value) {
        for (std::size_t byte = 0; byte < sizeof(T); ++byte) {
            bytes.push_back(static_cast<std::byte>(std::bit_cast<BitsOf<T>>(value) >> (8 * byte)));
        }
    }
    template <class T>
    void choice(const T& value, T /*last*/) {
        number(value);
    }
    template <class List>
    void size(const List& list) {
        number(static_cast<std::uint32_t>(list.size()));
    }

    std::vector<std::byte> bytes;
};

class Reader {
public:
    explicit Reader(std::span<const std::byte> bytes) noexcept : bytes_(bytes) {}

    template <class T>
    void number(T& value) {
        require(sizeof(T));
        std::uint64_t bits = 0;
        for (std::size_t byte = 0; byte < sizeof(T); ++byte) {
            bits |= std::to_integer<std::uint64_t>(bytes_[offset_++]) << (8 * byte);
        }
        value = std::bit_cast<T>(static_cast<BitsOf<T>>(bits));
        if constexpr (std::is_floating_point_v<T>) {
            if (!std::isfinite(value)) {
                fail(Code::invalid_number, place(), "a number is not finite");
            }
        }
    }
    template <class T>
    void choice(T& value, T last) {
        std::uint8_t chosen = 0;
        number(chosen);
        if (chosen > static_cast<std::uint8_t>(last)) {
            fail(Code::invalid_number, place(), concat("kind ", chosen, " does not exist"));
        }
        value = static_cast<T>(chosen);
    }
    template <class List>
    void size(List& list) {
        std::uint32_t count = 0;
        number(count);
        require(count);
        list.resize(count);
    }

    [[nodiscard]] std::size_t offset() const noexcept { return offset_; }

private:
    [[nodiscard]] std::string place() const { return concat("byte ", offset_); }
    void require(std::size_t count) const {
        if (count > bytes_.size() - offset_) {
            fail(Code::truncated, place(), "the saved state ends early");
        }
    }

    std::span<const std::byte> bytes_;
    std::size_t offset_ = 0;
};

/// The layout, stated once for both directions.
template <class Stream>
class Layout {
public:
    explicit Layout(Stream& stream) noexcept : stream_(stream) {}

    void pass(SavedState& state) {
        all(state.clock, state.unposed_seconds, state.seed, state.variables, state.parameters, state.layers);
    }

private:
    template <class... T>
    void all(T&... values) {
        (pass(values), ...);
    }

    template <class T>
    void pass(T& value) {
        if constexpr (requires { value.resize(0); }) {
            stream_.size(value);
            for (auto& item : value) {
                pass(item);
            }
        } else if constexpr (requires { value.second; }) {
            all(value.first, value.second);
        } else if constexpr (std::is_same_v<T, bool>) {
            stream_.choice(value, true);
        } else {
            stream_.number(value);
        }
    }

    void pass(SavedState::Layer& layer) {
        all(layer.order, layer.is_playing, layer.fade_seconds, layer.fade_elapsed, layer.runs_machine, layer.played,
            layer.is_new, layer.voices);
    }

    void pass(SavedState::Voice& voice) {
        Playhead& head = voice.playhead;
        all(head.position, head.speed, head.start, head.weight, head.share, head.is_fresh, head.coast_time,
            head.coast_elapsed, head.coast_rate);
        all(voice.state, voice.clips.x, voice.clips.y, voice.clips.points, voice.is_driver, voice.fade_out);
        stream_.choice(voice.playback, Playback::ping_pong);
        stream_.choice(voice.mode, LayerMode::maximum);
        all(voice.mask.bones, voice.mask.others, voice.mask.rules);
    }

    void pass(BlendPoint& point) { all(point.clip, point.position.x, point.position.y); }

    void pass(MaskRule& rule) {
        constexpr std::uint32_t no_index = UINT32_MAX;
        std::uint32_t index = rule.target.index.value_or(no_index);
        all(rule.weight, rule.target.name, index);
        rule.target.index = index == no_index ? std::nullopt : std::optional{index};
        stream_.choice(rule.property, Property::gaze);
        stream_.choice(rule.target.bone_role, BoneRole::right_little_distal);
        stream_.choice(rule.target.morph_role, MorphRole::tongue_out);
        stream_.choice(rule.target.match, NameMatch::any_case);
    }

    Stream& stream_;
};

template <class T>
T read(Reader& reader) {
    T value{};
    reader.number(value);
    return value;
}

}  // namespace

std::vector<std::byte> encode(SavedState state) {
    Writer writer;
    writer.number(signature);
    writer.number(version);
    Layout{writer}.pass(state);
    writer.number(checksum(writer.bytes));
    return std::move(writer.bytes);
}

SavedState decode_saved_state(std::span<const std::byte> bytes) {
    Reader reader{bytes};
    if (bytes.size() < sizeof(signature) || read<std::uint64_t>(reader) != signature) {
        fail(Code::unknown_format, {}, "these bytes are not a saved state");
    }
    if (const auto found = read<std::uint32_t>(reader); found != version) {
        fail(Code::unsupported, {},
             concat("the saved state is of version ", found, ", but this Sinew reads version ", version));
    }
    const std::span<const std::byte> body = bytes.first(bytes.size() - sizeof(std::uint64_t));
    Reader trailer{bytes.subspan(body.size())};
    if (read<std::uint64_t>(trailer) != checksum(body)) {
        fail(Code::malformed, {}, "the saved state is damaged or cut short: its checksum is wrong");
    }
    SavedState state;
    Layout{reader}.pass(state);
    if (reader.offset() != body.size()) {
        fail(Code::malformed, concat("byte ", reader.offset()), "the saved state's length is wrong");
    }
    return state;
}

}  // namespace sinew::detail
