«image»
WORKDIR /job
