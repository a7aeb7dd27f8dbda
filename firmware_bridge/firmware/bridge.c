/* Potato's bridge, for an Arduino Uno or Nano (ATmega328P at 16 MHz).
 *
 * A0 photoresistor, A1 battery divider, D2 button to ground, D6 red, D5 green, D3 blue (common cathode).
 */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <util/atomic.h>
#include <util/delay.h>

#include "link.h"

#define HOST_TIMEOUT_MS 2000
#define REPORT_INTERVAL_MS 500
#define DEBOUNCE_MS 20
#define BARE_PIN_COUNT 1020

enum { LIGHT_CHANNEL, BATTERY_CHANNEL };

struct colour {
    uint8_t red, green, blue;
    bool pulsing;
};

/* Wraps every 65 s, so only differences are compared. */
static volatile uint16_t milliseconds;

ISR(TIMER1_COMPA_vect) { milliseconds++; }

static uint16_t now_ms(void) {
    uint16_t now;
    ATOMIC_BLOCK(ATOMIC_FORCEON) now = milliseconds;
    return now;
}

static void board_init(void) {
    TCCR1A = 0; /* the bootloader may have used this timer */
    TCCR1B = _BV(WGM12) | _BV(CS11) | _BV(CS10);
    OCR1A = F_CPU / 64 / 1000 - 1;
    TIMSK1 = _BV(OCIE1A);
    TCCR0A = _BV(WGM01) | _BV(WGM00);
    TCCR0B = _BV(CS01) | _BV(CS00);
    TCCR2A = _BV(WGM21) | _BV(WGM20);
    TCCR2B = _BV(CS22);
    DDRD = _BV(PD6) | _BV(PD5) | _BV(PD3);
    PORTD = _BV(PD2);
    ADCSRA = _BV(ADEN) | _BV(ADPS2) | _BV(ADPS1) | _BV(ADPS0);
}

static uint16_t convert(void) {
    _delay_ms(1);
    ADCSRA |= _BV(ADSC);
    loop_until_bit_is_clear(ADCSRA, ADSC);
    return ADC;
}

/* A bare pin floats, and could pass for darkness or a flat battery. Only a bare pin follows the pull-up. */
static uint16_t read_divider(uint8_t channel) {
    ADMUX = _BV(REFS0) | channel;
    PORTC |= _BV(channel);
    bool bare = convert() >= BARE_PIN_COUNT;
    PORTC &= ~_BV(channel);
    return bare ? NOT_WIRED : convert();
}

static bool read_button(uint16_t now) {
    static bool pressed;
    static uint16_t agreed_at;
    bool down = bit_is_clear(PIND, PD2);
    if (down == pressed || now - agreed_at >= DEBOUNCE_MS) {
        pressed = down;
        agreed_at = now;
    }
    return pressed;
}

/* Fast PWM still glows at a duty of zero, so a dark colour's pin is let go of. */
static void light(uint8_t red, uint8_t green, uint8_t blue) {
    OCR0A = red;
    OCR0B = green;
    OCR2B = blue;
    TCCR0A = _BV(WGM01) | _BV(WGM00) | (red ? _BV(COM0A1) : 0) | (green ? _BV(COM0B1) : 0);
    TCCR2A = _BV(WGM21) | _BV(WGM20) | (blue ? _BV(COM2B1) : 0);
}

static void show_mood(struct colour colour, uint16_t now) {
    uint16_t phase = now % 1024 / 2;
    uint16_t level = colour.pulsing ? (phase < 256 ? phase : 512 - phase) : 256;
    light(colour.red * level / 256, colour.green * level / 256, colour.blue * level / 256);
}

/* Two white blinks and a pause: no mood blinks. */
static void show_fault(uint16_t now) {
    uint8_t eighth = now % 1024 / 128;
    uint8_t level = eighth == 0 || eighth == 2 ? 128 : 0;
    light(level, level, level);
}

static void welcome(void) { link_send(WELCOME, &(uint8_t){PROTOCOL_VERSION}, 1); }

static void report(bool pressed) {
    uint16_t lit = read_divider(LIGHT_CHANNEL), battery = read_divider(BATTERY_CHANNEL);
    uint8_t payload[] = {lit >> 8, lit, battery >> 8, battery, pressed};
    link_send(REPORT, payload, sizeof payload);
}

int main(void) {
    struct colour mood = {0};
    bool host_alive = false, reported_pressed = false;
    uint16_t heard_at = 0, reported_at = -REPORT_INTERVAL_MS;

    board_init();
    link_init();
    sei();
    welcome();
    for (;;) {
        uint16_t now = now_ms();
        struct message message;
        while (link_receive(&message)) {
            const uint8_t *p = message.payload;
            if (message.type == HELLO) {
                welcome();
            } else if (message.type == LED && message.size == 4) {
                mood = (struct colour){p[0], p[1], p[2], p[3]};
                host_alive = true;
                heard_at = now;
            }
        }

        if (now - heard_at >= HOST_TIMEOUT_MS) host_alive = false;
        if (host_alive) {
            show_mood(mood, now);
        } else {
            show_fault(now);
        }

        bool pressed = read_button(now);
        if (pressed != reported_pressed || now - reported_at >= REPORT_INTERVAL_MS) {
            report(pressed);
            reported_pressed = pressed;
            reported_at = now;
        }
        sleep_mode(); /* until the next millisecond or byte */
    }
}
