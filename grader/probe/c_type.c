// The standard: a buffer's variables must have the C type that its datatype names.
#include "probe/buffer.h"

#include "probe/typed/mpi.h"

static struct {
    const void *address;
    int type;
} seen[2];

void *mpilab_buffer(int slot, void *address, int type)
{
    seen[slot].address = address;
    seen[slot].type = type;
    return address;
}

static bool is_integer(const BasicInfo *info)
{
    return info->family == FAMILY_SIGNED || info->family == FAMILY_UNSIGNED;
}

static bool is_byte(const BasicInfo *info)
{
    return info->size == 1 && (is_integer(info) || info->family == FAMILY_TEXT);
}

// Bytes from malloc may stand for anything, and a pointer to bytes may walk through any variable
// whose size allows it.
static bool is_surely_bytes(const Side *side, bool array, size_t element)
{
    const Allocation allocation = memory_describe(side->base);
    return allocation.declared &&
           (array || allocation.size % (element < sizeof(int) ? element : sizeof(int)) != 0);
}

static bool agrees(Basic held, Basic named, const Side *side, bool array)
{
    const BasicInfo *variable = &basic_table[held], *datatype = &basic_table[named];
    const bool predefined = side->pieces[0].type->handle.predefined;

    if (is_byte(variable))
        return is_byte(datatype) || !predefined || !is_surely_bytes(side, array, datatype->size);
    if (is_byte(datatype) && !predefined)
        return true;
    if (datatype->family == FAMILY_COMPLEX)
        return variable->family == FAMILY_FLOATING && 2 * variable->size == datatype->size;
    // From MPI_WCHAR on, a datatype names a typedef, which is one of the C types underneath.
    return held == named || (named >= BASIC_WCHAR && variable->size == datatype->size &&
                             (variable->family == datatype->family ||
                              (named == BASIC_WCHAR && is_integer(variable))));
}

void side_check_c_type(const Side *side)
{
    if (side->region.count == 0 || side->region.spans[0].start != side->base)
        return;
    const int slot = seen[0].address == side->base ? 0 : 1;
    const int type = seen[slot].address == side->base ? seen[slot].type : MPILAB_UNKNOWN;
    seen[slot].address = NULL;
    const Type *datatype = side->pieces[0].type;
    const Basic named = side->pieces[0].count ? type_first(datatype) : BASIC_TOTAL;
    if (type == MPILAB_UNKNOWN || named == BASIC_TOTAL || named == BASIC_BYTE ||
        named == BASIC_PACKED)
        return;
    const BasicInfo *info = &basic_table[named];
    if (type == MPILAB_POINTER) {
        if (datatype->handle.predefined && !(is_integer(info) && info->size == sizeof(void *)))
            fault_stop(ABOUT(BUFFER_OVERRUN,
                             "if p is a pointer, pass p and not &p; an array of row pointers is "
                             "not one block, so allocate the rows together and pass the first"),
                       "gives %s the address of a pointer, where it expects %s values",
                       call_name(probe.call), info->c_name);
        return;
    }
    const Basic held = (Basic)(type & ~MPILAB_ARRAY);
    if (agrees(held, named, side, type & MPILAB_ARRAY))
        return;
    const BasicInfo *variable = &basic_table[held];
    const bool harmless = variable->size == info->size &&
                          (variable->size == 1 || (is_integer(variable) && is_integer(info)));
    fault_note(ABOUT(TYPE_MISMATCH,
                     "MPI converts nothing: the datatype must name the buffer's "
                     "C type",
                     .flags = harmless ? FAULT_WARNING : 0),
               "gives %s a buffer of %s but describes it as %s; that needs %s",
               call_name(probe.call), variable->c_name,
               datatype->handle.predefined ? datatype->name : info->name, variable->name);
}
