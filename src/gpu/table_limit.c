// How large a buffer shaders can read. SDL binds whole buffers, and neither checks nor tells Vulkan's limit on
// that, past which reads are undefined. So Vulkan is asked, through the loader that SDL has open. These few structs
// are fixed by its ABI, and spare the build its headers.
#include "gpu/device.h"

#include <SDL3/SDL_vulkan.h>

enum { GUARANTEED_BYTES = 128 << 20, MOST_ADAPTERS = 16 };

typedef struct InstanceRequest { // VkInstanceCreateInfo
    int32_t type;
    const void *next;
    uint32_t flags;
    const void *application;
    uint32_t layer_count;
    const char *const *layers;
    uint32_t extension_count;
    const char *const *extensions;
} InstanceRequest;

typedef struct AdapterProperties { // VkPhysicalDeviceProperties
    uint32_t versions_and_kind[5];
    char name[256];
    uint8_t cache_id[16];
    _Alignas(uint64_t) uint32_t earlier_limits[7];
    uint32_t max_storage_buffer_range;
    uint64_t rest[128]; // More than it needs.
} AdapterProperties;

typedef SDL_FunctionPointer FindFunction(VkInstance instance, const char *name);
typedef int32_t CreateInstance(const InstanceRequest *request, const void *allocator, VkInstance *instance);
typedef int32_t ListAdapters(VkInstance instance, uint32_t *count, VkPhysicalDevice *adapters);
typedef void DescribeAdapter(VkPhysicalDevice adapter, AdapterProperties *properties);
typedef void DestroyInstance(VkInstance instance, const void *allocator);

static size_t ask_vulkan(const char *name) {
    FindFunction *find = (FindFunction *)SDL_Vulkan_GetVkGetInstanceProcAddr();
    VkInstance instance;
    if (!find ||
        ((CreateInstance *)find(NULL, "vkCreateInstance"))(&(InstanceRequest){.type = 1}, NULL, &instance)) {
        return GUARANTEED_BYTES;
    }
    VkPhysicalDevice adapters[MOST_ADAPTERS];
    uint32_t count = MOST_ADAPTERS;
    const bool listed =
        ((ListAdapters *)find(instance, "vkEnumeratePhysicalDevices"))(instance, &count, adapters) >= 0;
    size_t limit = GUARANTEED_BYTES;
    for (uint32_t i = 0; listed && i < count; i++) {
        AdapterProperties properties;
        ((DescribeAdapter *)find(instance, "vkGetPhysicalDeviceProperties"))(adapters[i], &properties);
        limit = SDL_strcmp(properties.name, name) == 0 ? properties.max_storage_buffer_range : limit;
    }
    ((DestroyInstance *)find(instance, "vkDestroyInstance"))(instance, NULL);
    return limit;
}

bool sand_device_binds(Device *device, size_t size) {
    if (size <= GUARANTEED_BYTES || SDL_strcmp(SDL_GetGPUDeviceDriver(device->handle), "vulkan") != 0) {
        return true;
    }
    if (device->table_limit == 0) {
        device->table_limit = ask_vulkan(sand_device_name(device));
    }
    return size <= device->table_limit;
}
