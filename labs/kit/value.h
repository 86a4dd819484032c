// The named, typed values that pass between a judge and the ranks. Labs include kit/driver.h or
// kit/judge.h, not this.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum {
    VALUE_INT,
    VALUE_UNSIGNED,
    VALUE_LONG,
    VALUE_FLOAT,
    VALUE_DOUBLE,
    VALUE_BYTE, // unsigned char
    VALUE_TEXT, // char
    VALUE_TYPE_COUNT,
} ValueType;

// clang-format off
#define VALUE_TYPE(element)                                                                        \
    _Generic((element), int: VALUE_INT, unsigned: VALUE_UNSIGNED, long: VALUE_LONG,                \
             float: VALUE_FLOAT, double: VALUE_DOUBLE, unsigned char: VALUE_BYTE, char: VALUE_TEXT)
// clang-format on

// The type and address of a copy of a number, which is evaluated once. A bool becomes an int.
#define VALUE_OF(number)                            \
    VALUE_TYPE(+(number)), &(__typeof__(+(number))) \
    {                                               \
        (number)                                    \
    }

enum {
    // Every byte of a fresh output buffer. As a float or a double this is huge, so that a sum which
    // starts from it is wrong within any tolerance.
    VALUE_UNWRITTEN = 0xe5,
    VALUE_NAME_SIZE = 32,
};

typedef enum {
    VALUE_PRESENT,
    VALUE_NULL,       // the student's function gave a null pointer
    VALUE_UNREADABLE, // or one to memory that is freed or too short
    VALUE_BORROWED,   // or one that its caller could not free
} ValueState;

// The elements follow, padded to a multiple of 8 bytes. Of two with one name, the later counts.
typedef struct {
    char name[VALUE_NAME_SIZE];
    uint16_t type;  // a ValueType
    uint16_t state; // a ValueState
    uint32_t count;
} Value;

static inline size_t value_element_size(ValueType type)
{
    const size_t sizes[VALUE_TYPE_COUNT] = {
        sizeof(int), sizeof(unsigned), sizeof(long), sizeof(float), sizeof(double), 1, 1};
    return sizes[type];
}

static inline size_t value_bytes(const Value *value)
{
    return value->count * value_element_size(value->type);
}

static inline size_t value_padding(const Value *value)
{
    return -value_bytes(value) % 8;
}

// The last value of that name among `size` bytes, or NULL. Stops at anything malformed.
static inline const Value *value_find(const void *bytes, size_t size, const char *name)
{
    const Value *found = NULL;
    for (uint64_t at = 0; at + sizeof(Value) <= size;) {
        const Value *value = (const Value *)((const char *)bytes + at);
        if (value->type >= VALUE_TYPE_COUNT || value->count > INT32_MAX / 8)
            break;
        at += sizeof(Value) + value_bytes(value) + value_padding(value);
        if (at <= size && __builtin_strncmp(value->name, name, VALUE_NAME_SIZE) == 0)
            found = value;
    }
    return found;
}
