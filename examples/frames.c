/* Works inside an application's own Vulkan device. The application draws RGBA frames into a
 * VkImage, and the library turns each into normalised planes of f16. Three frames are in flight,
 * the pixels never pass through the host on their way, and no call blocks. */
#include "application.h"
#include "command_line.h"

#include <getopt.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>

const char program_name[] = "frames";

static const char usage[] =
    "usage: frames [OPTION...]\n"
    "\n"
    "Draws frames on a Vulkan device of its own, has libdevbuf turn them into planes\n"
    "of f16 there, checks those, and prints the device's time for each stage.\n"
    "\n"
    "  -n, --frames N  (default 60)\n"
    "  -x, --width N   from 64 to 4096 (default 1280)\n"
    "  -y, --height N  likewise (default 720)\n"
    "  -h, --help      show this text\n";

enum { IN_FLIGHT = 3, PLANES = 3, SPRITE = 64, LARGEST_SIDE = 4096 };
enum { DRAW, CONVERT, NORMALISE, DOWNLOAD, STAGES };
static const float means[PLANES] = {124, 116, 104}, deviations[PLANES] = {58, 57, 57};

typedef struct {
    VkCommandBuffer commands;
    devbuf_t *pixels, *channels; /* [height, width, 4] u8, and a view of it as [3, height, width] */
    devbuf_t *planes, *result;   /* f16, on the device and pinned */
    devbuf_event_t *events[STAGES + 1];
} slot_t;

typedef struct {
    application_t application;
    uint32_t width, height;
    VkImage image;
    VkDeviceMemory image_memory;
    VkCommandPool pool;
    VkSemaphore lent, drawn; /* timelines, which reach a frame's number plus 1 */

    devbuf_device_t *device;
    devbuf_t *means, *deviations;
    devbuf_vulkan_loan_t *sprite;
    slot_t slots[IN_FLIGHT];
    double seconds[STAGES];
} scene_t;

static void must(devbuf_status_t status) {
    if (!succeeded(status))
        exit(EXIT_FAILURE);
}

/* ---- What a frame shows: a sprite that moves over a colour that changes ---- */

static uint8_t background(size_t frame, size_t channel) {
    return (uint8_t)(frame * (5 + 2 * channel));
}

static uint8_t sprite_texel(size_t x, size_t y, size_t channel) {
    return (uint8_t)(4 * x + y * (channel + 1));
}

static VkOffset3D sprite_corner(const scene_t *scene, size_t frame) {
    return (VkOffset3D){(int32_t)(frame * 7 % (scene->width - SPRITE + 1)),
                        (int32_t)(frame * 3 % (scene->height - SPRITE + 1)), 0};
}

/* ---- The application's part ---- */

static const VkImageSubresourceRange all_of_image = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

static void order_image(VkCommandBuffer commands, VkImage image, VkImageLayout from) {
    const VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                          .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT |
                                                           VK_ACCESS_TRANSFER_WRITE_BIT,
                                          .oldLayout = from,
                                          .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                          .image = image,
                                          .subresourceRange = all_of_image};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         0, 0, NULL, 0, NULL, 1, &barrier);
}

static void draw(const scene_t *scene, size_t frame, VkCommandBuffer commands,
                 const devbuf_vulkan_loan_t *pixels) {
    const VkImageSubresourceLayers layer = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkBufferImageCopy sprite = {
        scene->sprite->offset, 0, 0, layer, sprite_corner(scene, frame), {SPRITE, SPRITE, 1}};
    const VkBufferImageCopy whole = {pixels->offset, 0,         0,
                                     layer,          {0, 0, 0}, {scene->width, scene->height, 1}};
    VkClearColorValue colour;
    for (size_t channel = 0; channel < 4; channel++)
        colour.uint32[channel] = background(frame, channel);

    must(VK(vkBeginCommandBuffer, commands,
            &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
    order_image(commands, scene->image, VK_IMAGE_LAYOUT_UNDEFINED);
    vkCmdClearColorImage(commands, scene->image, VK_IMAGE_LAYOUT_GENERAL, &colour, 1,
                         &all_of_image);
    order_image(commands, scene->image, VK_IMAGE_LAYOUT_GENERAL);
    vkCmdCopyBufferToImage(commands, scene->sprite->buffer, scene->image, VK_IMAGE_LAYOUT_GENERAL,
                           1, &sprite);
    order_image(commands, scene->image, VK_IMAGE_LAYOUT_GENERAL);
    vkCmdCopyImageToBuffer(commands, scene->image, VK_IMAGE_LAYOUT_GENERAL, pixels->buffer, 1,
                           &whole);
    must(VK(vkEndCommandBuffer, commands));
}

static void set_up_application(scene_t *scene) {
    application_t *application = &scene->application;
    must(application_open(application));
    const VkImageCreateInfo image = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                     .imageType = VK_IMAGE_TYPE_2D,
                                     .format = VK_FORMAT_R8G8B8A8_UINT,
                                     .extent = {scene->width, scene->height, 1},
                                     .mipLevels = 1,
                                     .arrayLayers = 1,
                                     .samples = VK_SAMPLE_COUNT_1_BIT,
                                     .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                              VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    must(VK(vkCreateImage, application->device, &image, NULL, &scene->image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(application->device, scene->image, &needs);
    must(application_allocate(application, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                              &scene->image_memory));
    must(VK(vkBindImageMemory, application->device, scene->image, scene->image_memory, 0));

    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                          VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                          application->family};
    must(VK(vkCreateCommandPool, application->device, &pool, NULL, &scene->pool));
    const VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                             scene->pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    for (size_t i = 0; i < IN_FLIGHT; i++)
        must(VK(vkAllocateCommandBuffers, application->device, &one, &scene->slots[i].commands));
    must(application_semaphore(application, VK_SEMAPHORE_TYPE_TIMELINE, &scene->lent));
    must(application_semaphore(application, VK_SEMAPHORE_TYPE_TIMELINE, &scene->drawn));
}

/* ---- The library's part ---- */

static devbuf_t *one_for_each_plane(devbuf_device_t *device, const float values[PLANES]) {
    DEVBUF_AUTO devbuf_t *flat = NULL, *halves = NULL;
    devbuf_t *shaped = NULL;
    must(DEVBUF_FROM_ARRAY(device, values, PLANES, &flat));
    must(devbuf_cast(flat, DEVBUF_F16, &halves));
    must(devbuf_reshape(halves, DEVBUF_DIMS(PLANES, 1, 1), DEVBUF_ROW_MAJOR, &shaped));
    return shaped;
}

static void set_up_library(scene_t *scene) {
    must(devbuf_device_from_vulkan(&scene->application.description, NULL, &scene->device));
    scene->means = one_for_each_plane(scene->device, means);
    scene->deviations = one_for_each_plane(scene->device, deviations);

    uint8_t texels[SPRITE * SPRITE * 4];
    for (size_t i = 0; i < sizeof texels; i++)
        texels[i] = sprite_texel(i / 4 % SPRITE, i / 4 / SPRITE, i % 4);
    DEVBUF_AUTO devbuf_t *sprite = NULL; /* the loan keeps it */
    must(DEVBUF_FROM_ARRAY(scene->device, texels, sizeof texels, &sprite));
    must(devbuf_to_vulkan(sprite, DEVBUF_READ, NULL, &scene->sprite));

    const int64_t shape[] = {PLANES, scene->height, scene->width};
    for (slot_t *slot = scene->slots; slot < scene->slots + IN_FLIGHT; slot++) {
        DEVBUF_AUTO devbuf_t *all = NULL;
        must(devbuf_new_nd(scene->device, DEVBUF_U8, DEVBUF_DIMS(shape[1], shape[2], 4), NULL,
                           &slot->pixels));
        must(devbuf_permute(slot->pixels, DEVBUF_DIMS(2, 0, 1), &all));
        must(devbuf_slice(all, 0, PLANES, &slot->channels));
        must(devbuf_new_nd(scene->device, DEVBUF_F16, 3, shape, NULL, &slot->planes));
        must(devbuf_new_nd(scene->device, DEVBUF_F16, 3, shape,
                           DEVBUF_OPTIONS(.memory = DEVBUF_MEMORY_PINNED), &slot->result));
    }
}

static void start_frame(scene_t *scene, size_t frame) {
    slot_t *slot = &scene->slots[frame % IN_FLIGHT];
    const devbuf_vulkan_semaphore_t lent = {.semaphore = scene->lent, .value = frame + 1};
    const devbuf_vulkan_semaphore_t drawn = {scene->drawn, frame + 1, .is_submitted = true};
    devbuf_vulkan_loan_t *pixels = NULL;
    must(devbuf_event_record(scene->device, &slot->events[DRAW]));
    must(devbuf_to_vulkan(slot->pixels, DEVBUF_WRITE, &lent, &pixels));
    draw(scene, frame, slot->commands, pixels);
    must(application_submit(&scene->application, slot->commands, &lent, &drawn));
    must(devbuf_vulkan_give_back(pixels, &drawn));

    must(devbuf_event_record(scene->device, &slot->events[CONVERT]));
    must(devbuf_cast_into(slot->planes, slot->channels));
    must(devbuf_event_record(scene->device, &slot->events[NORMALISE]));
    must(devbuf_binary_into(slot->planes, DEVBUF_OP_SUB, slot->planes, scene->means));
    must(devbuf_binary_into(slot->planes, DEVBUF_OP_DIV, slot->planes, scene->deviations));
    must(devbuf_event_record(scene->device, &slot->events[DOWNLOAD]));
    must(devbuf_copy(slot->result, slot->planes)); /* only to be checked */
    must(devbuf_event_record(scene->device, &slot->events[STAGES]));
}

static bool is_right(const scene_t *scene, size_t frame, const float *planes) {
    const VkOffset3D corner = sprite_corner(scene, frame);
    for (size_t channel = 0; channel < PLANES; channel++) {
        for (size_t y = 0; y < scene->height; y++) {
            for (size_t x = 0; x < scene->width; x++, planes++) {
                const size_t u = x - (size_t)corner.x, v = y - (size_t)corner.y;
                const uint8_t byte = u < SPRITE && v < SPRITE ? sprite_texel(u, v, channel)
                                                              : background(frame, channel);
                const float expected = ((float)byte - means[channel]) / deviations[channel];
                if (!(fabsf(*planes - expected) <= fabsf(expected) / 1024))
                    return complain("frame %zu has %g at (%zu, %zu) of plane %zu, not %g", frame,
                                    (double)*planes, x, y, channel, (double)expected);
            }
        }
    }
    return true;
}

/* Says whether the frame was done. If so, nothing here has anything to wait for. */
static bool finish_frame(scene_t *scene, size_t frame) {
    slot_t *slot = &scene->slots[frame % IN_FLIGHT];
    bool is_done = false;
    must(devbuf_event_wait(slot->events[STAGES], 0, &is_done));
    if (!is_done)
        return false;
    for (size_t stage = 0; stage < STAGES; stage++) {
        double seconds = 0;
        must(devbuf_event_elapsed(slot->events[stage], slot->events[stage + 1], &seconds));
        if (frame == 0 || seconds < scene->seconds[stage])
            scene->seconds[stage] = seconds;
    }
    for (size_t i = 0; i <= STAGES; i++)
        devbuf_event_release(slot->events[i]);

    DEVBUF_AUTO devbuf_t *floats = NULL;
    const float *planes = NULL;
    must(devbuf_new_nd(devbuf_host(), DEVBUF_F32, 3, devbuf_shape(slot->result), NULL, &floats));
    must(devbuf_cast_into(floats, slot->result));
    must(DEVBUF_MAP(floats, DEVBUF_READ, &planes));
    if (!is_right(scene, frame, planes))
        exit(EXIT_FAILURE);
    return true;
}

static void tear_down(scene_t *scene) {
    must(devbuf_vulkan_give_back(scene->sprite, NULL));
    for (slot_t *slot = scene->slots; slot < scene->slots + IN_FLIGHT; slot++) {
        devbuf_release(slot->pixels);
        devbuf_release(slot->channels);
        devbuf_release(slot->planes);
        devbuf_release(slot->result);
    }
    devbuf_release(scene->means);
    devbuf_release(scene->deviations);
    devbuf_device_release(scene->device); /* the last reference, so the VkDevice is ours alone */

    VkDevice device = scene->application.device;
    vkDeviceWaitIdle(device);
    vkDestroySemaphore(device, scene->lent, NULL);
    vkDestroySemaphore(device, scene->drawn, NULL);
    vkDestroyCommandPool(device, scene->pool, NULL);
    vkDestroyImage(device, scene->image, NULL);
    vkFreeMemory(device, scene->image_memory, NULL);
    application_close(&scene->application);
}

static uint32_t parse_side(const char *option, const char *text) {
    const size_t side = parse_count(option, text);
    if (side < SPRITE || side > LARGEST_SIDE)
        exit_misused("%s must be from %d to %d, not %s", option, SPRITE, LARGEST_SIDE, text);
    return (uint32_t)side;
}

int main(int argc, char **argv) {
    static const struct option options[] = {{"frames", required_argument, NULL, 'n'},
                                            {"width", required_argument, NULL, 'x'},
                                            {"height", required_argument, NULL, 'y'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    scene_t scene = {.width = 1280, .height = 720};
    size_t frames = 60;
    for (int option; (option = getopt_long(argc, argv, "n:x:y:h", options, NULL)) != -1;) {
        switch (option) {
        case 'n': frames = parse_count("--frames", optarg); break;
        case 'x': scene.width = parse_side("--width", optarg); break;
        case 'y': scene.height = parse_side("--height", optarg); break;
        case 'h': exit_with_usage(usage);
        default: exit_misused(NULL);
        }
    }
    if (optind < argc)
        exit_misused("unexpected argument %s", argv[optind]);

    set_up_application(&scene);
    set_up_library(&scene);
    for (size_t started = 0, finished = 0; finished < frames;) {
        if (started < frames && started - finished < IN_FLIGHT)
            start_frame(&scene, started++);
        else if (finish_frame(&scene, finished))
            finished++;
        else
            sched_yield(); /* where an application does the rest of its work */
    }

    static const char *const names[STAGES] = {"draw", "convert", "normalise", "download"};
    devbuf_device_info_t info = {.struct_size = sizeof info};
    must(devbuf_device_info(scene.device, &info));
    printf("%s: all %zu frames of %u x %u are correct\n", info.name, frames, scene.width,
           scene.height);
    for (size_t stage = 0; stage < STAGES && frames > 0; stage++)
        printf("%-10s %9.1f us on the device, at best\n", names[stage], scene.seconds[stage] * 1e6);
    tear_down(&scene);
    return exit_status(true);
}
