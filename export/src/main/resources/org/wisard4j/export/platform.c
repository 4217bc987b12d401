#include <stdint.h>

/* An AVR reads flash with instructions of its own, and its double is a float. */
#ifdef __AVR__
#include <avr/pgmspace.h>
#define $_FLASH PROGMEM
#define $_BYTE(place) pgm_read_byte(place)
#define $_REAL(place) pgm_read_float(place)
#else
#define $_FLASH
#define $_BYTE(place) (*(place))
#define $_REAL(place) (*(place))
#endif

#ifdef __GNUC__
#define $_UNUSED __attribute__((unused))
#else
#define $_UNUSED
#endif
#define $_LOCAL static inline $_UNUSED
