«module»_resources_server:
  resources_servers:
    «module»:
      entrypoint: app.py
      domain: agent
      verified: false
      description: Office work from a company's pseudonymised records, graded by program
      capacity: 50000
      idle_seconds: 3600

«module»_simple_agent:
  responses_api_agents:
    simple_agent:
      entrypoint: app.py
      max_steps: «max_steps»
      resources_server:
        type: resources_servers
        name: «module»_resources_server
      model_server:
        type: responses_api_models
        name: policy_model
      datasets:
        - name: «dataset»
          type: «dataset»
          jsonl_fpath: resources_servers/«module»/data/«dataset».jsonl
          # Gym's list has no proprietary licence. The README gives the terms.
          license: TBD

«module»_environment_server:
  environment_servers:
    legacy_agent:
      entrypoint: app.py
      agent_server:
        type: responses_api_agents
        name: «module»_simple_agent
