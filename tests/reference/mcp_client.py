"""Makes calls with the official MCP client.

Usage: mcp_client.py PROGRAM ARGUMENT... < calls. Each line of input is a JSON list of a tool and its arguments.
It prints the server's tools, and then a line for each result.
"""

import asyncio
import json
import os
import sys

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def main():
    server = StdioServerParameters(command=sys.argv[1], args=sys.argv[2:], env=dict(os.environ))
    async with stdio_client(server) as (read, write), ClientSession(read, write) as session:
        await session.initialize()
        tools = (await session.list_tools()).tools
        print(json.dumps({tool.name: tool.description for tool in tools}), flush=True)
        for line in sys.stdin:
            result = await session.call_tool(*json.loads(line))
            text = "".join(part.text for part in result.content if part.type == "text")
            pictures = sum(part.type == "image" for part in result.content)
            print(json.dumps({"failed": bool(result.is_error), "text": text, "pictures": pictures}), flush=True)


asyncio.run(main())
