import { Box, ThemeProvider as Material, Typography } from '@mui/material';
import { createRoot } from 'react-dom/client';
import { ThemeProvider } from 'styled-components';
import About from './about.mdx';
import { Hint, Price, Tag, Tool } from './parts.js';
import './stock.js';
import styles from './card.module.scss';
import './basket.less';
import './shipping.sass';
import { material, shop } from './theme.js';
import { Rows } from './rows.jsx';
createRoot(document.getElementById('app')).render(
  <ThemeProvider theme={shop}>
    <Material theme={material}>
      <h1>Tea shop</h1>
      <Hint>Picked in spring</Hint>
      <Price>12 euros</Price>
      <Tag $tint="#8fa3b8">Green tea</Tag>
      <Typography color="textSecondary">From Uji</Typography>
      <Box sx={{ color: '#a3a3a3' }}>Keeps for a year</Box>
      <Box sx={{ color: 'sand.400' }}>Packed by hand</Box>
      <p className={styles.origin}>Grown in the shade</p>
      <p className="basket">Your basket is empty</p>
      <p className="shipping">Ships on Monday</p>
      <Tool type="button" className="toolbar-button" data-place="header-end">
        <i className="fa fa-search" />
      </Tool>
      <stock-note />
      <About />
      <Rows teas={[{ name: 'Sencha' }, { name: 'Matcha' }]} />
    </Material>
  </ThemeProvider>,
);
