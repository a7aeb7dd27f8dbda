# make              compiles, with Debian's gcc-avr and avr-libc
# make flash        writes it to the board, with avrdude
PORT ?= /dev/ttyACM0
# Nanos with the old bootloader, which is most clones, need 57600.
UPLOAD_BAUD ?= 115200
OUT ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/potato/firmware

$(OUT)/bridge.hex: $(OUT)/bridge.elf
	avr-objcopy -O ihex -R .eeprom '$<' '$@'

$(OUT)/bridge.elf: bridge.c link.c link.h
	mkdir -p '$(OUT)'
	avr-gcc -mmcu=atmega328p -DF_CPU=16000000UL -std=gnu11 -Os -Wall -Wextra -o '$@' bridge.c link.c
	avr-size '$@'

.PHONY: flash
flash: $(OUT)/bridge.hex
	avrdude -p atmega328p -c arduino -P '$(PORT)' -b $(UPLOAD_BAUD) -D -U 'flash:w:$<:i'
