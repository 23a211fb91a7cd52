from pyramid_device.loop import run

run()
