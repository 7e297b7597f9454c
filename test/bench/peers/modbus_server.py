"""A Modbus server that this project did not write. Its argument is a TCP port or the path of a serial port."""
import asyncio
import sys

from pymodbus.datastore import ModbusSequentialDataBlock, ModbusServerContext, ModbusSlaveContext
from pymodbus.server.async_io import ModbusSerialServer, ModbusTcpServer
from pymodbus.transaction import ModbusRtuFramer


def table(values):
    return ModbusSequentialDataBlock(0, values + [0] * (64 - len(values)))


def unit(first):
    holding = [first, 20, 30, 0x0000, 0x3F80, 0x0000, 0x4000, 0xFFFE, 0x00A4, 0x4142, 0x4300]
    return ModbusSlaveContext(
        co=table([0, 1]), di=table([1, 0, 1]), ir=table([3305, 0x4053, 0x3333]), hr=table(holding), zero_mode=True
    )


async def serve(place):
    context = ModbusServerContext(slaves={1: unit(10), 2: unit(11)}, single=False)
    if place.isdigit():
        server = ModbusTcpServer(context, address=("127.0.0.1", int(place)))
        serving = asyncio.create_task(server.serve_forever())
        await server.serving
    else:
        server = ModbusSerialServer(context, ModbusRtuFramer, port=place, baudrate=115200)
        await server.start()
        serving = asyncio.create_task(server.serve_forever())
    print("ready", flush=True)
    await serving


asyncio.run(serve(sys.argv[1]))
