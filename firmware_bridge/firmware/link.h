/* Frames on the serial port. firmware_bridge/protocol.py describes the format. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define PROTOCOL_VERSION 1
#define MAX_FRAME_BYTES 32
#define NOT_WIRED 0xFFFF

enum { HELLO = 0x01, LED = 0x02, WELCOME = 0x81, REPORT = 0x82 };

struct message {
    uint8_t type;
    uint8_t size;
    const uint8_t *payload; /* valid until the next link_receive */
};

void link_init(void);
void link_send(uint8_t type, const uint8_t *payload, uint8_t size);
/* Takes the next whole, checked message if there is one. Never waits. */
bool link_receive(struct message *message);
