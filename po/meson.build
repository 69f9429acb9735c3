# `meson compile -C BUILD skerry-update-po` brings the catalogues up to date.
translations = i18n.gettext('skerry', preset: 'glib', args: ['--no-location', '--sort-output'])[0]
