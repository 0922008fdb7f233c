export function renderSitemap(pagePaths: string[], site: URL): string {
  const entries = pagePaths.map((path) => {
    const { href } = new URL(path.replace(/(^|\/)index\.html$/, '$1'), site);
    return `<url><loc>${href.replaceAll('&', '&amp;')}</loc></url>`;
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
    ...entries,
    '</urlset>\n',
  ].join('\n');
}
