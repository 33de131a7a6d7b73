"""Models that run on this machine.

`server` runs llama.cpp behind the OpenAI protocol, so it is called like any other endpoint. `weights` finds or
downloads its model file, which `convert` makes for SmolLM2. `onnx_encoder` is the local embedding model.

For servers that the author runs, `running_servers` finds them, and `loaded_model` asks for their real window.
"""
