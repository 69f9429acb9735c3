foreach name : ['navigate', 'roll', 'settings']
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [support_dep, scene_dep]),
    env: test_env, protocol: 'tap', suite: 'scene')
endforeach
