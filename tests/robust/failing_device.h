// Makes SDL's GPU calls fail, as they do on a device that is full or has gone. The linker's --wrap sends the
// library's calls here.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum DeviceCall {
    DEVICE_CREATE, // A buffer, a transfer buffer or a texture.
    DEVICE_ACQUIRE,
    DEVICE_SUBMIT,
    DEVICE_WAIT
} DeviceCall;

// Fails one call of that kind, after letting `granted` of them pass.
void fail_device_call(DeviceCall call, uint32_t granted);

// Calls off a failure that is still to come, and returns whether it has come already.
bool device_call_failed(void);
