"""Forks a confined copy of the interpreter for each cell, as sandbox.Forker describes."""

import os
import sys
from _struct import pack, unpack

import packages
import standins

ANY_PROCESS = 0x7E7D7C7B
CLONE_PARENT, SIGCHLD, SIGKILL, PR_SET_PDEATHSIG, SECCOMP_SET_MODE_FILTER = 0x8000, 17, 9, 1, 1
DESCRIPTORS = 8
FAILURES = 5  # the place of the descriptor on which a copy tells why it did not start


def serve(descriptor: int) -> None:
    """Answer until etude is gone. This returns only in a copy, once that is confined.

    All that can be is done ahead of the fork, since a copy pays for each page that it touches.
    """
    import _socket
    import ctypes
    import gc
    import resource

    for name in [name for name in sys.modules if "ctypes" in name and not packages.ahead]:  # which need it
        del sys.modules[name]
    system = ctypes.PyDLL(None, use_errno=True).syscall
    system.restype, system.argtypes = ctypes.c_long, [ctypes.c_long] * 7

    def call(*args: int) -> int:
        result: int = system(*args, *(0,) * (7 - len(args)))
        if result < 0:
            raise OSError(ctypes.get_errno(), f"system call {args[0]} failed")
        return result

    socket = _socket.socket(fileno=os.dup(descriptor))
    os.dup2(2, 0)  # the streams are to find files there, as a copy's are
    standins.reopen_streams()
    pid, last = 0, b""
    while True:
        socket.send(pack("<I", pid))
        message, rights, _, _ = socket.recvmsg(1 << 16, _socket.CMSG_SPACE(4 * DESCRIPTORS))
        if not message:
            os._exit(0)
        given = unpack(f"{DESCRIPTORS}i", rights[0][2])
        if message != last:
            modules, calls, triples, program = (last := message).decode().split("\n")
            for name in modules.split():
                try:
                    __import__(name)
                except Exception:  # the copy that needs it will meet the error, and report it
                    continue
            clone, prctl, seccomp, landlock = map(int, calls.split())
            numbers = list(map(int, triples.split()))
            limits = list(zip(numbers[::3], zip(numbers[1::3], numbers[2::3], strict=True), strict=True))
            instructions = bytes.fromhex(program)
            body = ctypes.create_string_buffer(instructions)
            head = ctypes.create_string_buffer(pack("HP", len(instructions) // 8, ctypes.addressof(body)))
            address = ctypes.addressof(head)
        gc.freeze()  # a collection in a copy would touch, and so copy, every page
        # There is one thread, so nothing that os.fork mends afterwards is amiss.
        pid = call(clone, CLONE_PARENT | SIGCHLD)
        if pid == 0:
            break
        for fd in given:
            os.close(fd)

    socket.detach()
    try:
        os.setsid()
        call(prctl, PR_SET_PDEATHSIG, SIGKILL)
        os.fchdir(given[6])
        os.environ["HOME"] = os.environ["TMPDIR"] = os.getcwd()
        call(landlock, given[7])
        body.raw = instructions.replace(pack("I", ANY_PROCESS), pack("I", os.getpid()))
        call(seccomp, SECCOMP_SET_MODE_FILTER, 0, address)
        for kind, limit in limits:
            resource.setrlimit(kind, limit)
        for place, fd in enumerate(given[:FAILURES]):
            os.dup2(fd, place)
    except BaseException as error:
        os.write(given[FAILURES], repr(error).encode())
        os._exit(1)
    os.closerange(FAILURES, max(given) + 64)
