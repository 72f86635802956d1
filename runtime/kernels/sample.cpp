#include "runtime/kernels/kernels.hpp"
#include "runtime/kernels/targets.hpp"
#include "runtime/tracks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernels/sample.cpp"
#include <hwy/foreach_target.h>

#include "runtime/kernels/vector_math.inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::detail::kernels::HWY_NAMESPACE {
namespace {

/// Writes the first `count` lanes, each to its own place.
HWY_INLINE void scatter(Floats numbers, const std::uint32_t* places, std::size_t count, float* values) {
    std::array<float, lanes> row;
    store(numbers, row.data());
    for (std::size_t lane = 0; lane < std::min(count, lanes); ++lane) {
        values[places[lane]] = row[lane];
    }
}

HWY_INLINE void scatter(const Quaternion& rotations, const std::uint32_t* places, std::size_t stride, std::size_t count,
                        float* values) {
    std::array<float, 4 * lanes> rows;
    store(rotations, rows.data(), lanes);
    for (std::size_t lane = 0; lane < std::min(count, lanes); ++lane) {
        float* const place = values + places[lane];
        place[0] = rows[lane];
        place[stride] = rows[lanes + lane];
        place[2 * stride] = rows[2 * lanes + lane];
        place[3 * stride] = rows[3 * lanes + lane];
    }
}

void sample_bundle(const TrackBundle& bundle, double seconds, float* values) {
    const KeySpan keys = bundle.index.find(bundle.times, seconds);
    const float* const from = &bundle.keys[keys.from * bundle.key_size];
    const float* const to = &bundle.keys[keys.to * bundle.key_size];
    const Floats share = all(keys.fraction);

    const std::size_t row = bundle.rotation_places.size();
    for (std::size_t first = 0; first < row; first += lanes) {
        const Quaternion rotations =
            slerp_arc(load4(from + first, row), load4(to + first, row), load(from + 4 * row + first), share);
        scatter(rotations, &bundle.rotation_places[first], bundle.rotation_stride, row - first, values);
    }
    const std::size_t count = bundle.number_places.size();
    for (std::size_t first = 0; first < count; first += lanes) {
        const Floats numbers = mix(load(from + 5 * row + first), load(to + 5 * row + first), share);
        scatter(numbers, &bundle.number_places[first], count - first, values);
    }
}

/// One coordinate of a Bézier from 0 to 1, as a polynomial.
struct Cubic {
    Floats linear, square, cube;
};

HWY_INLINE Cubic bezier(Floats first, Floats second) {
    const Floats linear = all(3.0F) * first;
    const Floats square = all(3.0F) * (second - first) - linear;
    return {linear, square, all(1.0F) - linear - square};
}

HWY_INLINE Floats value_at(const Cubic& cubic, Floats s) {
    return s * mul_add(s, mul_add(s, cubic.cube, cubic.square), cubic.linear);
}

/// Finds where x reaches `fraction`, and returns y there. Newton's method alone diverges where the
/// curve stands upright, so it only polishes a bisection, and stays inside its bracket.
HWY_INLINE Floats ease(const Cubic& x, const Cubic& y, Floats fraction) {
    Floats low = all(0.0F);
    Floats width = all(1.0F);
    for (int halving = 0; halving < 11; ++halving) {
        width = width * all(0.5F);
        low = hn::IfThenElse(hn::Le(value_at(x, low + width), fraction), low + width, low);
    }
    Floats s = mul_add(width, all(0.5F), low);
    for (int step = 0; step < 2; ++step) {
        const Floats slope = mul_add(s, mul_add(s, all(3.0F) * x.cube, all(2.0F) * x.square), x.linear);
        s = s - (value_at(x, s) - fraction) / hn::Max(slope, all(1e-12F));
        s = hn::Min(hn::Max(s, low), low + width);
    }
    return hn::IfThenZeroElse(hn::Le(fraction, all(0.0F)), value_at(y, s));
}

/// Segments of tracks with their own key times, gathered into rows for the kernels.
class Segments {
public:
    static constexpr std::size_t capacity = 64;
    enum Row : std::size_t { share = 0, from = 1, to = 5, eases = 9, row_count = 13 };

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const float* row(std::size_t row, std::size_t first) const { return &rows_[row * capacity + first]; }
    [[nodiscard]] const std::uint32_t* places(std::size_t first) const { return &places_[first]; }

    void add(std::size_t place, float fraction) {
        places_[size_++] = static_cast<std::uint32_t>(place);
        set(share, fraction);
    }

    /// Of the segment added last.
    void set(std::size_t row, float value) { rows_[row * capacity + size_ - 1] = value; }
    void set_ease(const BezierEase& ease) {
        set(eases, ease.x1);
        set(eases + 1, ease.x2);
        set(eases + 2, ease.y1);
        set(eases + 3, ease.y2);
    }

    /// Zeroes the lanes that the last vector reads past the segments.
    void pad() {
        for (std::size_t row = 0; row < row_count; ++row) {
            store(all(0.0F), &rows_[row * capacity + size_]);
        }
    }
    void clear() { size_ = 0; }

    /// Whether another track's components and the padding are sure to fit.
    [[nodiscard]] bool has_room() const { return size_ + 4 + lanes <= capacity; }

private:
    std::array<float, row_count * capacity> rows_;
    std::array<std::uint32_t, capacity> places_;
    std::size_t size_ = 0;
};

template <Interpolation Kind>
HWY_INLINE Floats shares(const Segments& segments, std::size_t first) {
    const Floats fraction = load(segments.row(Segments::share, first));
    if constexpr (Kind == Interpolation::eased) {
        const Quaternion points = load4(segments.row(Segments::eases, first), Segments::capacity);
        return ease(bezier(points.v.x, points.v.y), bezier(points.v.z, points.w), fraction);
    }
    return fraction;
}

/// Tracks whose components are interpolated one by one. A cubic's second rows hold its tangents.
template <Interpolation Kind>
struct Numbers {
    static void gather(const Track& track, const KeySpan& keys, Segments& segments) {
        const std::size_t width = track.width;
        for (std::size_t component = 0; component < width; ++component) {
            segments.add(track.place.first + component * track.place.stride, keys.fraction);
            const float* const values = track.values + component;
            if constexpr (Kind == Interpolation::cubic) {
                const float duration = track.times[keys.to] - track.times[keys.from];
                segments.set(Segments::from, values[(3 * keys.from + 1) * width]);
                segments.set(Segments::from + 1, values[(3 * keys.from + 2) * width] * duration);
                segments.set(Segments::to, values[(3 * keys.to + 1) * width]);
                segments.set(Segments::to + 1, values[3 * keys.to * width] * duration);
            } else {
                segments.set(Segments::from, values[keys.from * width]);
                segments.set(Segments::to, values[keys.to * width]);
            }
            if constexpr (Kind == Interpolation::eased) {
                segments.set_ease(track.eases[keys.to * width + component]);
            }
        }
    }

    static void interpolate(const Segments& segments, std::size_t first, std::size_t /*stride*/, float* values) {
        const Floats from = load(segments.row(Segments::from, first));
        const Floats to = load(segments.row(Segments::to, first));
        const Floats share = shares<Kind>(segments, first);
        Floats numbers = mix(from, to, share);
        if constexpr (Kind == Interpolation::cubic) {
            // A Hermite curve is the line plus a bulge, made of how far each tangent is from the line.
            const Floats leaving = load(segments.row(Segments::from + 1, first)) - (to - from);
            const Floats arriving = (to - from) - load(segments.row(Segments::to + 1, first));
            numbers = mul_add(mul_sub_from(share, share, share), mix(leaving, arriving, share), numbers);
        }
        scatter(numbers, segments.places(first), segments.size() - first, values);
    }
};

template <Interpolation Kind>
struct Rotations {
    static void gather(const Track& track, const KeySpan& keys, Segments& segments) {
        segments.add(track.place.first, keys.fraction);
        for (std::size_t component = 0; component < 4; ++component) {
            segments.set(Segments::from + component, track.values[4 * keys.from + component]);
            segments.set(Segments::to + component, track.values[4 * keys.to + component]);
        }
        if constexpr (Kind == Interpolation::eased) {
            segments.set_ease(track.eases[keys.to]);
        }
    }

    static void interpolate(const Segments& segments, std::size_t first, std::size_t stride, float* values) {
        const Quaternion from = load4(segments.row(Segments::from, first), Segments::capacity);
        const Quaternion to = load4(segments.row(Segments::to, first), Segments::capacity);
        scatter(slerp(from, to, shares<Kind>(segments, first)), segments.places(first), stride, segments.size() - first,
                values);
    }
};

template <class Kind>
HWY_INLINE void sample_gathered(std::span<const Track> tracks, double seconds, float* values) {
    Segments segments;
    for (auto track = tracks.begin(); track != tracks.end(); segments.clear()) {
        for (; track != tracks.end() && segments.has_room(); ++track) {
            Kind::gather(*track, track->index.find(track->times, seconds), segments);
        }
        segments.pad();
        for (std::size_t first = 0; first < segments.size(); first += lanes) {
            Kind::interpolate(segments, first, tracks.front().place.stride, values);
        }
    }
}

HWY_INLINE void sample_steps(std::span<const Track> tracks, double seconds, float* values) {
    for (const Track& track : tracks) {
        const float* const value = track.values + track.index.find(track.times, seconds).from * track.width;
        for (std::size_t component = 0; component < track.width; ++component) {
            values[track.place.first + component * track.place.stride] = value[component];
        }
    }
}

}  // namespace

void sample_tracks(const Tracks& tracks, double seconds, float* values) {
    for (const TrackBundle& bundle : tracks.bundles) {
        sample_bundle(bundle, seconds, values);
    }
    sample_steps(tracks.steps, seconds, values);
    sample_gathered<Numbers<Interpolation::linear>>(tracks.lines, seconds, values);
    sample_gathered<Numbers<Interpolation::eased>>(tracks.eased_lines, seconds, values);
    sample_gathered<Numbers<Interpolation::cubic>>(tracks.cubics, seconds, values);
    sample_gathered<Rotations<Interpolation::linear>>(tracks.arcs, seconds, values);
    sample_gathered<Rotations<Interpolation::eased>>(tracks.eased_arcs, seconds, values);
}

void sample_numbers(const Track& track, Interpolation interpolation, double seconds, float* values) {
    const std::span<const Track> one{&track, 1};
    switch (interpolation) {
        case Interpolation::step: return sample_steps(one, seconds, values);
        case Interpolation::linear: return sample_gathered<Numbers<Interpolation::linear>>(one, seconds, values);
        case Interpolation::eased: return sample_gathered<Numbers<Interpolation::eased>>(one, seconds, values);
        case Interpolation::cubic: return sample_gathered<Numbers<Interpolation::cubic>>(one, seconds, values);
    }
}

}  // namespace sinew::detail::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew::detail::kernels {

HWY_EXPORT(sample_tracks);
HWY_EXPORT(sample_numbers);

void sample_tracks(const Tracks& tracks, double seconds, float* values) noexcept {
    HWY_DYNAMIC_DISPATCH(sample_tracks)(tracks, seconds, values);
}

void sample_numbers(const Track& track, Interpolation interpolation, double seconds, float* values) noexcept {
    HWY_DYNAMIC_DISPATCH(sample_numbers)(track, interpolation, seconds, values);
}

}  // namespace sinew::detail::kernels
#endif
