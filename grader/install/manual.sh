#!/bin/sh
# Usage: manual.sh MPILAB. Prints the manual page, from the command's own help.
set -eu
mpilab=$1
literal() {
    echo .nf
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e 's/^/\\\&/'
    echo .fi
}
cat <<END
.TH MPILAB 1 "" "$("$mpilab" --version)"
.SH NAME
mpilab \- learn MPI with labs, a grader that explains, and a viewer
.SH DESCRIPTION
END
"$mpilab" --help | literal
echo .SH COMMANDS
for command in $("$mpilab" --help | sed -n 's/^  \([a-z][a-z]*\)  *[a-z].*/\1/p'); do
    echo ".SS $command"
    "$mpilab" "$command" --help | literal
done
cat <<'END'
.SH ENVIRONMENT
.TP
.B MPILAB_COURSE
A folder with labs/ and solutions/, to use in place of the stock course.
.TP
.BR VISUAL ", " EDITOR
The editor that the interactive lab opens.
.TP
.B NO_COLOR
Turns colour off.
.TP
.B TMPDIR
Where programs are built and run.
.SH SEE ALSO
.BR mpicc (1),
.BR mpirun (1),
and the manual in
.I share/doc/mpilab
under the installation's prefix.
END
