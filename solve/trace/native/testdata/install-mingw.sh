#!/bin/sh
# Usage: install-mingw.sh ROOT
# Copies MinGW's headers and basic libraries into ROOT, and writes ROOT/bin/gcc and ROOT/bin/g++, which use the copies.
set -e
root=$1
target=x86_64-w64-mingw32
mkdir "$root/bin" "$root/lib"
cp -RL /usr/share/mingw-w64/include "$root/include"
cp /usr/$target/lib/*.o "$root/lib"
for name in m mingw32 moldname mingwex msvcrt kernel32 advapi32 shell32 user32 pthread; do
	cp "/usr/$target/lib/lib$name.a" "$root/lib"
done

own=$($target-gcc -print-file-name=include)
write_wrapper() {
	cat >"$root/bin/$1" <<-END
		#!/bin/sh
		exec $target-$1 -B "$root/lib" -nostdinc $2 -isystem $own -isystem $own-fixed -isystem "$root/include" "\$@"
	END
	chmod +x "$root/bin/$1"
}
write_wrapper gcc ""
write_wrapper g++ "-isystem $own/c++ -isystem $own/c++/$target -isystem $own/c++/backward"
