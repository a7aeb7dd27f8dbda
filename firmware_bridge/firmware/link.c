#include "link.h"

#include <avr/interrupt.h>
#include <avr/io.h>
#include <string.h>
#include <util/crc16.h>

#define BAUD 57600
#include <util/setbaud.h>

#define RING_BYTES 128 /* 22 ms of input, and the main loop is never away for 10 */
#define OVERHEAD_BYTES 4 /* type, sequence and CRC */

static volatile uint8_t ring[RING_BYTES], ring_in, ring_out;

ISR(USART_RX_vect) {
    uint8_t byte = UDR0, next = (ring_in + 1) % RING_BYTES;
    if (next != ring_out) {
        ring[ring_in] = byte;
        ring_in = next;
    }
}

void link_init(void) {
    UBRR0 = UBRR_VALUE;
    UCSR0A = USE_2X << U2X0;
    UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
    UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);
}

static uint16_t crc16(const uint8_t *bytes, uint8_t size) {
    uint16_t crc = 0xFFFF;
    while (size--) crc = _crc_xmodem_update(crc, *bytes++);
    return crc;
}

static void put(uint8_t byte) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = byte;
}

void link_send(uint8_t type, const uint8_t *payload, uint8_t size) {
    static uint8_t sequence;
    uint8_t raw[MAX_FRAME_BYTES] = {type, sequence++};
    memcpy(raw + 2, payload, size);
    uint16_t crc = crc16(raw, size + 2);
    raw[size + 2] = crc >> 8;
    raw[size + 3] = crc;
    size += OVERHEAD_BYTES;

    /* COBS: each run of non-zero bytes follows its length plus one. No run here reaches 254. */
    put(0);
    for (uint8_t start = 0, end; start <= size; start = end + 1) {
        for (end = start; end < size && raw[end];) end++;
        put(end - start + 1);
        while (start < end) put(raw[start++]);
    }
    put(0);
}

/* Undoes COBS in place, and gives the new size, or 0 if this is not COBS. */
static uint8_t unstuff(uint8_t *bytes, uint8_t size) {
    uint8_t in = 0, out = 0;
    while (in < size) {
        uint8_t run = bytes[in++] - 1;
        if (run > size - in) return 0;
        while (run--) bytes[out++] = bytes[in++];
        if (in < size) bytes[out++] = 0;
    }
    return out;
}

bool link_receive(struct message *message) {
    static uint8_t frame[MAX_FRAME_BYTES + 1], filled;
    while (ring_out != ring_in) {
        uint8_t byte = ring[ring_out];
        ring_out = (ring_out + 1) % RING_BYTES;
        if (byte) {
            if (filled < sizeof frame) frame[filled++] = byte;
            continue;
        }
        uint8_t size = filled <= MAX_FRAME_BYTES ? unstuff(frame, filled) : 0;
        filled = 0;
        /* The CRC of a message followed by its own CRC is zero. */
        if (size >= OVERHEAD_BYTES && crc16(frame, size) == 0) {
            *message = (struct message){frame[0], size - OVERHEAD_BYTES, frame + 2};
            return true;
        }
    }
    return false;
}
