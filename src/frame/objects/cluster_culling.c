// Culling whole clusters. Each one's sphere holds its members', so it is in every list that any of them is in.
#include "frame/objects/clusters.h"
#include "frame/objects/detail.h"

// The eye may move by this share of its distance from a cluster before the members' levels are looked at again.
#define SLACK_SHARE 0.025f

typedef struct Sphere {
    Vec3 center;
    float radius;
} Sphere;

// A little larger than it need be, for the rounding of places far from the origin.
static Sphere find_sphere(const Cluster *cluster, const Lens *lens) {
    const Vec3 middle = box_center(cluster->feet);
    const float rounding = 1e-5f * (vec3_largest(vec3_abs(middle)) + vec3_largest(vec3_abs(lens->eye)));
    return (Sphere){vec3_sub(middle, lens->eye),
                    vec3_length(box_half_size(cluster->feet)) + cluster->reach + rounding};
}

// What lies in view is in the cascades of its own depth. So if the cluster can darken no others, all are alike.
static bool is_alike(const ClusterView *view, Sphere sphere, uint32_t cascades) {
    const float depth = vec3_dot(view->lens->forward, sphere.center);
    bool alike = sand_lens_sees(view->lens, sphere.center, -sphere.radius);
    for (; cascades != 0; cascades &= cascades - 1) {
        const Interval slice = view->cascades->depths[__builtin_ctz(cascades)];
        alike &= depth - sphere.radius >= slice.low && depth + sphere.radius <= slice.high;
    }
    return alike;
}

// An icon can show though its object is just outside the picture.
static bool cull(Cluster *cluster, const ClusterView *view, Sphere sphere) {
    const Lens *lens = view->lens;
    const float farthest = float_max(vec3_dot(lens->forward, sphere.center) + sphere.radius, 0.0f);
    const float icon = view->icon_size * sand_lens_pixel_size(lens, farthest);
    const uint32_t cascades =
        view->cascades->count > 0 ? sand_cascades_darkened(view->cascades, lens, sphere.center, sphere.radius) : 0;
    cluster->lists = (uint8_t)(cascades << LIST_CASCADES |
                               (sand_lens_sees(lens, sphere.center, sphere.radius + icon) ? CAMERA_LISTS : 0));
    cluster->alike = cluster->lists != 0 && is_alike(view, sphere, cascades);
    return cluster->lists != 0;
}

// While the eye moves fast, nothing is settled, since it would be thrown away at once.
static void follow_eye(Clusters *clusters, Cluster *cluster, const Lens *lens, Sphere sphere) {
    cluster->settling = vec3_length(vec3_sub(lens->eye, cluster->anchor)) <= cluster->slack;
    if (!cluster->settling) {
        clusters->last_stamp = clusters->last_stamp % UINT32_MAX + 1;
        cluster->stamp = clusters->last_stamp;
        cluster->anchor = lens->eye;
        cluster->slack = SLACK_SHARE * vec3_length(sphere.center);
    }
}

void sand_clusters_cull(Clusters *clusters, const ClusterView *view) {
    for (size_t i = LOOSE + 1; i < clusters->all.count; i++) {
        Cluster *cluster = &clusters->all.items[i];
        const Sphere sphere = cluster->member_count > 0 ? find_sphere(cluster, view->lens) : (Sphere){0};
        const bool awake = cluster->member_count > 0 && cull(cluster, view, sphere);
        clusters->asleep.items[i] = awake ? 0 : UINT8_MAX;
        cluster->slack = clusters->settings == view->settings ? cluster->slack : -1.0f;
        if (awake) {
            follow_eye(clusters, cluster, view->lens, sphere);
        }
    }
    clusters->settings = view->settings;
}

// Going through the seats in order keeps the order of the objects. It needs no branch, and reads nothing of them.
uint32_t sand_clusters_list_awake(const Clusters *clusters, uint32_t count, uint8_t *levels, uint32_t *awake) {
    _Static_assert(NO_LEVEL == UINT8_MAX, "a sleeper's bits make its level forgotten");
    const uint32_t *seats = clusters->seats.items;
    const uint8_t *sleepers = clusters->asleep.items;
    uint32_t listed = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t asleep = sleepers[seats[i]];
        levels[i] |= asleep;
        awake[listed] = i;
        listed += asleep == 0;
    }
    return listed;
}
