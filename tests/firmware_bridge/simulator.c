/* Runs the firmware in simavr, in step with a test, so that a loaded machine changes nothing.
 *
 * Each line in:  UNTIL_MS LIGHT_MV BATTERY_MV PRESSED RESET :HEX_TO_THE_BOARD   (-1 mV is a bare pin)
 * Each line out: RED GREEN BLUE :HEX_FROM_THE_BOARD                             (duty cycles, 0 to 255)
 */
#include <avr_adc.h>
#include <avr_extint.h>
#include <avr_ioport.h>
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CYCLES_PER_MS 16000
#define PORTC_ADDRESS 0x28
#define TCCR0A_ADDRESS 0x44
#define TCCR2A_ADDRESS 0xB0
#define DDRD_ADDRESS 0x2A
#define FLOATING_MV 700

static avr_t *avr;
static int millivolts[2], uart_has_room;
static unsigned char to_board[1 << 16];
static size_t queued, delivered;
static char from_board[1 << 16];
static size_t printed;

static avr_irq_t *uart(int irq) { return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), irq); }

static void on_byte(avr_irq_t *irq, uint32_t byte, void *unused) {
    if (printed + 3 < sizeof from_board) printed += sprintf(from_board + printed, "%02x", byte & 0xFF);
}

static void on_flow(avr_irq_t *irq, uint32_t value, void *room) {
    if (value) uart_has_room = room != NULL;
}

static void on_conversion(avr_irq_t *irq, uint32_t value, void *unused) {
    for (int channel = 0; channel < 2; channel++) {
        int bare = avr->data[PORTC_ADDRESS] & 1 << channel ? 5000 : FLOATING_MV;
        avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, channel),
                      millivolts[channel] < 0 ? bare : millivolts[channel]);
    }
}

/* A pin carries its compare register's duty while it is an output and connected to its timer. */
static int duty(int pin, int control, int connect_bit, int compare) {
    int driven = avr->data[DDRD_ADDRESS] >> pin & avr->data[control] >> connect_bit & 1;
    return driven ? avr->data[compare] : 0;
}

static void never_wait(avr_t *avr, avr_cycle_count_t cycles) {}

/* Left alone, simavr echoes the UART, and checks a low INT0 or INT1 pin on every cycle. */
static void drop_extras(void) {
    uint32_t flags = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
    avr_extint_set_strict_lvl_trig(avr, 0, 0);
    avr_extint_set_strict_lvl_trig(avr, 1, 0);
}

int main(int argc, char **argv) {
    /* simavr prints as it loads, so the answers get a stream of their own. */
    FILE *answers = fdopen(atoi(argv[2]), "w");
    elf_firmware_t firmware = {0};
    if (elf_read_firmware(argv[1], &firmware)) return 1;
    avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    avr_load_firmware(avr, &firmware);
    avr->frequency = CYCLES_PER_MS * 1000;
    avr->vcc = avr->avcc = 5000;
    avr->sleep = never_wait;
    drop_extras();
    avr_irq_register_notify(uart(UART_IRQ_OUTPUT), on_byte, NULL);
    avr_irq_register_notify(uart(UART_IRQ_OUT_XON), on_flow, avr);
    avr_irq_register_notify(uart(UART_IRQ_OUT_XOFF), on_flow, NULL);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_OUT_TRIGGER), on_conversion, NULL);

    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, stdin) > 0;) {
        unsigned long until_ms;
        int pressed, reset;
        sscanf(line, "%lu %d %d %d %d", &until_ms, &millivolts[0], &millivolts[1], &pressed, &reset);
        if (reset) {
            avr_reset(avr);
            drop_extras();
        }
        for (char *hex = strchr(line, ':') + 1; hex[0] != '\n' && queued < sizeof to_board; hex += 2)
            sscanf(hex, "%2hhx", &to_board[queued++]);

        avr_ioport_external_t button = {.name = 'D', .mask = 1 << 2, .value = !pressed << 2};
        avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &button);
        avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), 2), !pressed);

        from_board[printed = 0] = 0;
        while (avr->cycle < until_ms * CYCLES_PER_MS) {
            while (uart_has_room && delivered < queued)
                avr_raise_irq(uart(UART_IRQ_INPUT), to_board[delivered++]);
            int state = avr_run(avr);
            if (state == cpu_Crashed || state == cpu_Done) return 2;
        }
        fprintf(answers, "%d %d %d :%s\n", duty(6, TCCR0A_ADDRESS, 7, 0x47), duty(5, TCCR0A_ADDRESS, 5, 0x48),
                duty(3, TCCR2A_ADDRESS, 5, 0xB4), from_board);
        fflush(answers);
    }
    return 0;
}
