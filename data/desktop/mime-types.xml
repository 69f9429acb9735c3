<?xml version="1.0" encoding="UTF-8"?>
<!-- The types that shared-mime-info lacks. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-ply">
    <comment>PLY model</comment>
    <glob pattern="*.ply"/>
  </mime-type>
  <mime-type type="model/x-off">
    <comment>OFF model</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.off"/>
  </mime-type>
  <mime-type type="model/x-smf">
    <comment>SMF model</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.smf"/>
  </mime-type>
  <mime-type type="model/x-fbx">
    <comment>FBX model</comment>
    <glob pattern="*.fbx"/>
  </mime-type>
  <mime-type type="model/vnd.collada+xml">
    <comment>COLLADA model</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.dae"/>
  </mime-type>
  <mime-type type="model/x-skerry-view">
    <comment>3D view</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.view"/>
  </mime-type>
  <mime-type type="model/x-skerry-lights">
    <comment>3D lights</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.light"/>
  </mime-type>
  <mime-type type="model/x-skerry-scene">
    <comment>3D scene</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.scene"/>
  </mime-type>
</mime-info>
