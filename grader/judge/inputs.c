// The part of kit/judge.h that draws a case's inputs and hands them out.
#include "judge/trial.h"

int param(Case *c, const char *name)
{
    const GArray *parameters = trial_of(c)->lab_case->parameters;
    for (guint index = 0; index < parameters->len; index++)
        if (g_str_equal(g_array_index(parameters, Parameter, index).name, name))
            return g_array_index(parameters, Parameter, index).value;
    trial_misuse(trial_of(c), "lab.ini gives it no parameter `%s`", name);
    return 1;
}

int draw_int(Case *c, int low, int high)
{
    if (high < low)
        trial_misuse(trial_of(c), "there is no number from %d to %d", low, high);
    const double span = (double)high - low + 1;
    return (int)(low + (gint64)(g_rand_double(trial_of(c)->random) * span));
}

double draw_double(Case *c, double low, double high)
{
    return g_rand_double_range(trial_of(c)->random, low, high);
}

int *draw_ints(Case *c, long count, int low, int high)
{
    int *numbers = new_array(c, int, count);
    for (long index = 0; index < count; index++)
        numbers[index] = draw_int(c, low, high);
    return numbers;
}

int *draw_distinct(Case *c, long count, int low, int high)
{
    int *numbers = new_array(c, int, count);
    if (count > (gint64)high - low + 1) {
        trial_misuse(trial_of(c), "there are not %ld numbers from %d to %d", count, low, high);
        return numbers;
    }
    g_autoptr(GHashTable) drawn = g_hash_table_new(g_int_hash, g_int_equal);
    for (long index = 0; index < count; index++) {
        do
            numbers[index] = draw_int(c, low, high);
        while (g_hash_table_contains(drawn, &numbers[index]));
        g_hash_table_add(drawn, &numbers[index]);
    }
    return numbers;
}

double *draw_doubles(Case *c, long count, double low, double high)
{
    double *numbers = new_array(c, double, count);
    for (long index = 0; index < count; index++)
        numbers[index] = draw_double(c, low, high);
    return numbers;
}

char *draw_text(Case *c, long length)
{
    char *text = new_array(c, char, length + 1);
    for (long index = 0; index < length; index++)
        text[index] = (char)draw_int(c, 'a', 'z');
    return text;
}

void kit_give(Case *c, int rank, const char *name, ValueType type, const void *elements, long count)
{
    Trial *trial = trial_of(c);
    Value value = {.type = type, .count = (uint32_t)count};
    if (g_strlcpy(value.name, name, sizeof value.name) >= sizeof value.name)
        trial_misuse(trial, "the name `%s` is too long", name);
    if (rank != EVERY_RANK && !trial_has_rank(trial, rank))
        return;
    for (guint to = 0; to < trial->inputs->len; to++) {
        if (rank != EVERY_RANK && to != (guint)rank)
            continue;
        GByteArray *input = trial->inputs->pdata[to];
        g_byte_array_append(input, (const guint8 *)&value, sizeof value);
        g_byte_array_append(input, elements, (guint)value_bytes(&value));
        g_byte_array_append(input, (const guint8[8]){0}, (guint)value_padding(&value));
    }
}

void give_text(Case *c, int rank, const char *name, const char *text)
{
    kit_give(c, rank, name, VALUE_TEXT, text, (long)strlen(text) + 1);
}

const void *kit_given(Case *c, int rank, const char *name, ValueType type)
{
    if (!trial_has_rank(trial_of(c), rank))
        return NULL;
    const GByteArray *input = trial_of(c)->inputs->pdata[rank];
    const Value *value = value_find(input->data, input->len, name);
    if (value && value->type != type)
        trial_misuse(trial_of(c), "`%s` was given as another type", name);
    return value ? value + 1 : NULL;
}

void give_arguments(Case *c, const char *format, ...)
{
    GString *text = trial_of(c)->arguments;
    g_string_append(text, text->len > 0 ? " " : "");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
}

void give_input(Case *c, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(trial_of(c)->input, format, arguments);
    va_end(arguments);
}
